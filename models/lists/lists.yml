models:
  - name: lists
    description: How well the logs cover each list. One row per list.
    columns:
      - name: list_name
        description: The entity list.
        data_tests: [unique]
      - name: phrase_count
        description: Its number of entries. The next four counts add up to this.
      - name: scored_count
        description: Entries with at least `min_clicks` clicks.
      - name: few_clicks_count
        description: Entries with some clicks, but fewer.
      - name: contained_only_count
        description: Entries that occur only inside longer queries.
      - name: unseen_count
        description: Entries that occur in no query.
      - name: likely_member_count
        description: Entries with a `weight` of 0.5 or more, before overrides.
      - name: mean_lift
        description: How many times more the list favours its phrases' sites than chance would, on average.
      - name: has_signal
        description: Whether the clicked sites tell phrases apart. If not, weights come from words alone.

unit_tests:
  - name: each_entry_falls_in_one_kind_of_coverage
    model: lists
    given:
      - input: ref('phrase_scores')
        format: csv
        rows: |
          list_name,status,clicks,containing_clicks,weight
          films,scored,10,5,0.75
          films,few_clicks,2,0,0.5
          films,no_clicks,0,5,0.25
          films,no_clicks,0,0,0.25
          bands,no_clicks,0,0,0.25
      - input: ref('list_bars')
        rows: [{list_name: films, has_signal: true}]
    expect:
      format: csv
      rows: |
        list_name,phrase_count,scored_count,few_clicks_count,contained_only_count,unseen_count,likely_member_count,has_signal
        films,4,1,1,1,1,2,true
        bands,1,0,0,0,1,0,false
