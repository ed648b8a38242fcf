models:
  - name: notices
    description: What a user should know about a build that succeeded. One row per message.
    columns:
      - name: notice
        description: The message, as it is printed.

unit_tests:
  - name: a_doubtful_override_gets_a_notice_and_a_sound_one_settles_an_outlier
    model: notices
    given:
      - input: ref('log_notices')
        format: sql
        rows: select 'A note on a log.' as notice
      - input: ref('combiner_checks')
        rows: []
      - input: ref('list_notices')
        rows: [{notice: A note on a list.}]
      - input: ref('outlier_notices')
        format: csv
        rows: |
          notice,list_name,normalized
          A robot.,,
          A robot decides Up.,films,up
          A robot decides Jaws.,films,jaws
          A robot decides Help.,songs,help
      - input: source('learned', 'combiner_scores')
        rows: [{list_name: songs, normalized: help}]
      - input: ref('overrides')
        format: csv
        rows: |
          list_name,normalized,has_list
          films,up,true
          flims,up,false
          flims,heat,false
      - input: ref('stg_overrides')
        format: csv
        rows: |
          file_id,precedence,list_name,phrase,normalized,alias,weight,is_replaced
          1,3,films,Haet,haet,hot,1,false
          1,4,films,Up,up,,1,false
          2,5,films,Up,up,,0.5,false
          1,1,films,Heat,heat,,1,true
          2,2,films,Heat,heat,,0,false
      - input: ref('phrase_forms')
        rows: [{list_name: films, form: heat}]
    expect:
      format: csv
      rows: |
        notice
        A note on a log.
        A note on a list.
        A robot.
        A robot decides Jaws.
        "The overrides give an alias to Haet, which is not on the list films."
        "The overrides disagree on Up in films. The weight 0.5 stands, as its file is named last."
        The overrides name a list that does not exist: flims.
