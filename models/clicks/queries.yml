models:
  - name: queries
    description: How much each query is clicked, and whether it may be shown outside. One row per query.
    columns:
      - name: query
        description: The normalised query.
        data_tests: [unique]
      - name: clicks
        description: Its clicks on all URLs.
      - name: is_shareable
        description: "Whether it may leave the warehouse: it has `min_shared_clicks` clicks, or is in a public log."

unit_tests:
  - name: a_query_is_shareable_with_enough_clicks_or_from_a_public_log
    model: queries
    given:
      - input: ref('query_url_clicks')
        format: csv
        rows: |
          query,clicks,anonymized_clicks
          common,2,0
          common,3,0
          rare,4,0
          public,1,1
          public,1,0
      - input: ref('stg_request')
        rows: [{min_shared_clicks: 5}]
    # "common" just reaches the threshold, with 2 + 3 clicks.
    expect:
      format: csv
      rows: |
        query,clicks,is_shareable
        common,5,true
        rare,4,false
        public,2,true
