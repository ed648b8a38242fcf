models:
  - name: natural_language_queries
    description: >-
      The log's queries of three words or more that hold a salient phrase, learned or stock, or open like a
      question. One row per query.
    columns:
      - name: query
        description: The normalised query.
        data_tests: [unique]
      - name: is_shareable
        description: Whether it may leave the warehouse.

unit_tests:
  - name: a_phrase_counts_as_whole_words_and_a_question_word_only_at_the_start
    model: natural_language_queries
    given:
      - input: ref('queries')
        format: csv
        rows: |
          query
          now look up heat
          outlook update windows 11
          who can tell me
          doctor who cast
          who directed heat
          who cares
      - input: ref('salient_phrases')
        rows: [{phrase: look up}]
      - input: ref('stock_phrases')
        rows: [{phrase: tell me, kind: salient}, {phrase: who, kind: opening}, {phrase: doctor, kind: function}]
    expect:
      rows: [{query: now look up heat}, {query: who can tell me}, {query: who directed heat}]
