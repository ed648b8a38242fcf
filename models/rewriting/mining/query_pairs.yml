models:
  - name: query_pairs
    description: >-
      Natural-language queries of the log, each with the keyword query that the two-step walk most often ends
      in. One row per natural-language query that has one similar enough.
    columns:
      - name: nl_query
        description: The natural-language query.
        data_tests: [unique]
      - name: keyword_query
        description: The keyword query.
      - name: similarity
        description: The sum of P(URL | nl_query) P(keyword_query | URL) over the URLs of walk_first_steps.
        data_tests: [probability]
      - name: is_shareable
        description: Whether both queries may leave the warehouse.

unit_tests:
  - name: the_most_similar_target_is_kept_if_it_is_similar_enough_or_a_rewording
    model: query_pairs
    given:
      - input: ref('walk_first_steps')
        format: csv
        rows: |
          nl_query,url,probability,needs_same_words
          who is in heat,a,0.5,false
          who is in heat,b,0.5,false
          what is vague,a,0.125,false
          who directed heat,a,1,true
      - input: ref('walk_second_steps')
        format: csv
        rows: |
          url,keyword_query,probability
          a,heat,0.5
          a,heat cast,0.0625
          a,heat director,0.03125
          b,heat cast,0.75
      - input: ref('rewordings')
        rows: [{nl_query: who directed heat, keyword_query: heat director}]
      - input: ref('natural_language_queries')
        format: csv
        rows: |
          query,is_shareable
          who is in heat,true
          what is vague,true
          who directed heat,true
      - input: ref('queries')
        format: csv
        rows: |
          query,clicks,is_shareable
          heat,16,true
          heat cast,8,true
          heat director,1,false
      - input: ref('settings')
        rows: [{min_similarity: null}]
    # "heat cast" has 0.5 * 0.0625 + 0.5 * 0.75, and "heat" 0.25. "what is vague" gets only 0.0625.
    expect:
      format: csv
      rows: |
        nl_query,keyword_query,similarity,is_shareable
        who is in heat,heat cast,0.40625,true
        who directed heat,heat director,0.03125,false
