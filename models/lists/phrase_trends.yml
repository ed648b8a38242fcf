models:
  - name: phrase_trends
    description: What is rising, new or stale. One row per list, and phrase or suggestion with clicks that have dates.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, phrase, is_suggestion]}
      - finite:
          arguments: {columns: [growth]}
    columns:
      - {name: list_name, description: The entity list.}
      - {name: phrase, description: "The entry as the user spelled it, or the suggestion."}
      - name: recent_clicks
        description: >-
          The clicks of its queries, those that contain it too, in the last quarter of the log's days, or in the
          last 28 if that is less.
      - {name: earlier_clicks, description: Their clicks before that.}
      - {name: growth, description: "Its share of the recent clicks over its share of the earlier ones, smoothed."}
      - {name: first_seen, description: The first day with a click.}
      - {name: last_seen, description: The last.}
      - name: trend
        description: >-
          `rising` with a growth of 1.5 or more, or `new` if it had no earlier click. `falling` with one of two
          thirds or less, or `stale` if it has no recent click. Otherwise `steady`.
      - {name: is_suggestion, description: Whether it is from `list_suggestions` and not on the list.}

unit_tests:
  - name: a_trend_is_named_and_only_a_suggested_candidate_has_one
    model: phrase_trends
    given:
      - input: ref('name_trends')
        format: csv
        rows: |
          list_name,phrase,is_suggestion,recent_clicks,earlier_clicks,growth
          films,Up,false,17,15,1.5
          films,Heat,false,0,45,0.1
          films,Rain,false,5,45,0.6
          films,Jaws,false,15,45,1
          films,dune,true,15,0,7
          films,hotel,true,15,0,7
      - input: ref('list_suggestions')
        rows: [{list_name: films, phrase: dune}]
    expect:
      rows:
        - {phrase: Up, trend: rising}
        - {phrase: Heat, trend: stale}
        - {phrase: Rain, trend: falling}
        - {phrase: Jaws, trend: steady}
        - {phrase: dune, trend: new}
