models:
  - name: phrase_log_odds
    description: >-
      Step 6 of `weight`: the two parts of its log-odds. One row per list and normalised phrase that is not
      empty.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, normalized]}
    columns:
      - name: list_name
        description: The entity list.
      - name: normalized
        description: The normalised phrase, which spellings that read alike share.
      - name: specificity
        description: "From 0 to 1: how unlikely the phrase's words are to meet by chance."
      - name: votes
        description: Its votes over all sites, or 0.
      - name: affinity
        description: Its affinity to the list. Null without votes.
      - name: bar
        description: The affinity that gives even odds. Null if the list's clicks carry no signal.
      - name: trust
        description: "How far clicks are believed over the prior: votes / (votes + 0.2), or 0 without signal."
      - name: prior_log_odds
        description: (1 - trust) times the log-odds of the prior, which is specificity times the list's purity.
      - name: click_log_odds
        description: trust times 5 ln(affinity / bar), or 0 without votes or signal.

unit_tests:
  - name: clicks_take_over_from_the_prior_as_votes_come_in
    model: phrase_log_odds
    given:
      - input: ref('phrase_specificities')
        format: csv
        rows: |
          list_name,normalized,specificity
          films,heat,0.4
          films,zardoz,0.4
          flat,heat,0.5
      - input: ref('phrase_affinities')
        format: csv
        rows: |
          list_name,normalized,votes,affinity
          films,heat,0.2,2.718281828459045
          flat,heat,0.2,6
      - input: ref('list_bars')
        format: csv
        rows: |
          list_name,bar,purity,has_signal
          films,1,0.5,true
          flat,3,0.5,false
    # In films the prior is 0.4 * 0.5: odds of 1/4, or -2 ln 2. "heat" has a trust of 0.2/0.4, so it gets half
    # of that and half of 5 ln e. Without signal, only the specificity counts: even odds.
    expect:
      format: csv
      rows: |
        list_name,normalized,trust,prior_log_odds,click_log_odds
        films,heat,0.5,-0.6931471805599453,2.5
        films,zardoz,0,-1.3862943611198906,0
        flat,heat,0,0,0
