models:
  - name: walk_second_steps
    description: >-
      The keyword queries of each URL that the walk reaches, without those too unlikely there to be in a pair.
      One row per URL and query.
    columns:
      - name: url
        description: A URL of walk_first_steps.
      - name: keyword_query
        description: A query that led to it, and is not natural language.
      - name: probability
        description: P(query | URL), out of all the URL's clicks.
        data_tests: [probability]

unit_tests:
  - name: a_natural_language_query_counts_in_the_total_but_is_no_target
    model: walk_second_steps
    given:
      - input: ref('query_url_clicks')
        format: csv
        rows: |
          query,url,clicks
          who is in heat,a,1
          heat cast,a,6
          heat,a,1
          heat cast,b,5
      - input: ref('walk_first_steps')
        rows:
          - {url: a, probability: 0.5, needs_same_words: false}
          - {url: a, probability: 0.125, needs_same_words: false}
      - input: ref('settings')
        rows: [{walk: top_url, min_similarity: null}]
      - input: ref('natural_language_queries')
        rows: [{query: who is in heat}]
    # "heat" could reach a similarity of only 0.5 * 1/8.
    expect:
      rows: [{url: a, keyword_query: heat cast, probability: 0.75}]
