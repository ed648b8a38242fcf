models:
  - name: query_site_clicks
    description: Where people click after each query, before `top_sites` applies. One row per query and site.
    data_tests:
      - unique_combination:
          arguments: {columns: [query, site]}
    columns:
      - name: query
        description: The normalised query.
      - name: site
        description: The clicked site, at the level that `settings` gives.
        data_tests: [not_null]
      - name: clicks
        description: The clicks on the site's pages after the query.
      - name: anonymized_clicks
        description: How many of those are from ORCAS or from `public_logs`.
      - name: anonymous_searches
        description: The searches behind them that name no person.

unit_tests:
  - name: pages_add_up_to_their_own_site_or_else_their_origins
    model: query_site_clicks
    overrides: {macros: {is_incremental: false}}
    given:
      - {input: ref('stg_logs'), rows: []}
      - {input: ref('click_outcomes'), format: sql, rows: select 1}
      - input: ref('query_url_clicks')
        format: csv
        rows: |
          query,url,clicks
          heat,https://film.example/heat,2
          heat,https://m.film.example/cast,3
          heat,https://portal.example/movies/heat,4
      - input: ref('origin_sites')
        format: csv
        rows: |
          origin,site
          https://film.example,film.example
          https://m.film.example,film.example
          https://portal.example,portal.example
      - input: ref('page_sites')
        rows: [{url: "https://portal.example/movies/heat", site: portal.example/movies}]
    expect:
      format: csv
      rows: |
        query,site,clicks
        heat,film.example,5
        heat,portal.example/movies,4
