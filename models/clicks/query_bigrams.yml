models:
  - name: query_bigrams
    description: The counts behind the query language model. One row per pair of neighbouring words.
    columns:
      - name: previous_word
        description: The first word, or `<s>` at the start of a query.
      - name: word
        description: The word after it, or `</s>` at the end of a query.
      - name: occurrences
        description: How often the pair occurs, with each distinct query counted once.

unit_tests:
  - name: a_query_counts_once_however_many_clicks_it_has
    model: query_bigrams
    overrides: {macros: {is_incremental: false}}
    given:
      - {input: ref('stg_logs'), rows: []}
      - {input: ref('click_outcomes'), format: sql, rows: select 1}
      - {input: ref('query_url_clicks'), rows: []}
      - input: ref('queries')
        format: csv
        rows: |
          query,clicks
          heat,1000
          heat pump,1
    expect:
      format: csv
      rows: |
        previous_word,word,occurrences
        <s>,heat,2
        heat,</s>,1
        heat,pump,1
        pump,</s>,1
