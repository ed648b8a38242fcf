models:
  - name: rewordings
    description: >-
      For logs without counts, the keyword queries that share a URL and all their content words with a
      natural-language query, at most one for each URL. One row per pair.
    columns:
      - name: nl_query
        description: The natural-language query.
      - name: keyword_query
        description: The most clicked query with the same words, but for order, endings and function words.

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
          when was the bird,a,true
          who directed heat,b,false
      - input: ref('walk_second_steps')
        format: csv
        rows: |
          url,keyword_query
          a,birds
          a,bird director
          a,the birds director
          b,fargo director
          b,heat director
      - input: ref('queries')
        format: csv
        rows: |
          query,clicks
          birds,9
          bird director,1
          the birds director,2
          fargo director,1
          heat director,1
      - input: ref('stock_phrases')
        format: csv
        rows: |
          phrase,kind
          who,opening
          was,opening
          when,question
          the,function
    expect:
      rows: [{nl_query: who directed the birds, keyword_query: the birds director}]
