models:
  - name: list_suggestions
    description: >-
      Names that behave like members of a list and are missing from it. One row per list and name. All may leave the
      warehouse.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, phrase]}
    columns:
      - name: list_name
        description: The entity list.
      - name: phrase
        description: The suggested entry, normalised.
      - name: clicks
        description: The clicks of its queries or, with none, on its items.
      - name: weight
        description: "From 0.5 to 1: how likely it is to belong on the list."
        data_tests: [probability]
      - name: found_in
        description: "`query` if it is one, else `longer queries` or `catalog`."
      - name: title
        description: Its spelling in the catalogue, if it is there.
      - name: priority
        description: The order in which to read them. The weight, up to a quarter more if it is rising or less if stale.

unit_tests:
  - name: a_candidate_needs_even_odds_and_no_override_and_a_rising_one_comes_first
    model: list_suggestions
    given:
      - input: ref('suggestion_priors')
        format: csv
        rows: |
          list_name,phrase,exact_votes,containing_votes,start_log_odds,word_log_odds
          films,fargo,0.5,0.5,-1,0
          films,alien,0,0.5,-1,0
          films,hotel,0.5,0,-1,-1
          films,zardoz,0,0,1,-1
          films,refused,0.5,0,1,1
      - input: ref('suggestion_clues')
        format: csv
        rows: |
          list_name,phrase,log_odds_term
          films,fargo,1.5
          films,fargo,-0.5
          films,alien,1
          films,hotel,1.5
      - input: ref('name_trends')
        rows: [{list_name: films, phrase: fargo, is_suggestion: true, growth: 3}]
      - input: ref('overrides')
        rows: [{list_name: films, normalized: refused}]
    expect:
      format: csv
      rows: |
        phrase,weight,found_in,priority
        fargo,0.5,query,0.5625
        alien,0.5,longer queries,0.5
        zardoz,0.5,catalog,0.5
