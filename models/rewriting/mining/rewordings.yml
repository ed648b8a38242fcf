models:
  - name: rewordings
    description: >-
      For logs without counts, the keyword queries that share a URL and all their content words with a
      natural-language query, at most one for each URL. One row per pair.
    columns:
      - name: nl_query
        description: The natural-language query.
      - name: keyword_query
        description: A query with the same words, but for their order, their endings and the stock phrases' words.

unit_tests:
  - name: a_rewording_has_the_same_stems_and_a_url_in_common
    model: rewordings
    given:
      - input: ref('walk_first_steps')
        format: csv
        rows: |
          nl_query,url,needs_same_words
          who directed the birds,a,true
          who directed fargo,a,true
          who directed heat,b,false
      - input: ref('walk_second_steps')
        format: csv
        rows: |
          url,keyword_query,probability
          a,birds,0.25
          a,bird director,0.25
          a,the birds director,0.25
          b,fargo director,0.25
          b,heat director,0.25
      - input: ref('stock_phrases')
        rows: [{phrase: who, kind: opening}, {phrase: the, kind: function}]
    expect:
      rows: [{nl_query: who directed the birds, keyword_query: bird director}]
