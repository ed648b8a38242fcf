models:
  - name: settings
    description: The settings that this build used, with each `auto` settled from what the logs hold. One row.
    columns:
      - name: min_clicks
        description: >-
          The clicks that a phrase needs for the paper's scores. Left to `auto`, 10, or 1 if any log is ORCAS
          or result pages.
      - name: top_sites
        description: How many of the most clicked sites keep their names in the paper's scores.
      - name: background_queries
        description: The number of queries sampled for the background, or null for all of them.
      - name: site_level
        description: "What counts as a site: `domain`, `host`, `path` or `category`."
      - name: split_sites
        description: Domains and hosts that are split by path whatever the site level.
      - name: min_shared_clicks
        description: The clicks that a query from a private log needs to leave the warehouse.
      - name: language
        description: The language of the word frequencies. Spoken forms need `en`.
      - name: walk
        description: "How pairs are mined: through a query's `top_url`, or by the `exact` sum over all its URLs."
      - name: min_similarity
        description: The similarity that a mined pair needs, or null for `auto`.
      - name: is_sample
        description: Whether the simulated sample stands in for inputs.
      - name: fingerprint
        description: A hash of the settings and of the files' paths, sizes and times. Overrides are not in it.

unit_tests:
  - name: a_counted_log_of_many_domains_goes_by_domain
    model: settings
    given:
      - input: ref('stg_request')
        rows: [{min_clicks: null, site_level: null}]
      - input: ref('query_url_clicks')
        rows: [{clicks: 10, anonymized_clicks: 0, category: film}]
      - input: ref('host_domains')
        format: csv
        rows: |
          host,domain,clicks
          film.example,film.example,8
          news.example,news.example,2
      - input: ref('stg_catalog')
        rows: []
    # The top domain has 8 of 10 clicks, which is under nine tenths.
    expect:
      rows: [{min_clicks: 10, site_level: domain}]

  - name: a_log_of_one_domain_goes_by_path
    model: settings
    given:
      - input: ref('stg_request')
        rows: [{min_clicks: null, site_level: null}]
      - input: ref('query_url_clicks')
        rows: [{clicks: 10, anonymized_clicks: 10}]
      - input: ref('host_domains')
        format: csv
        rows: |
          host,domain,clicks
          www.film.example,film.example,5
          m.film.example,film.example,4
          news.example,news.example,1
      - input: ref('stg_catalog')
        rows: []
    # One domain has 5 + 4 of 10 clicks. The log has no counts, so one click is enough.
    expect:
      rows: [{min_clicks: 1, site_level: path}]

  - name: a_log_of_item_keys_goes_by_category_and_a_named_setting_stands
    model: settings
    given:
      - input: ref('stg_request')
        rows: [{min_clicks: 3, site_level: null}]
      - input: ref('query_url_clicks')
        rows: [{clicks: 10, anonymized_clicks: 0}]
      - input: ref('host_domains')
        rows: [{host: film.example, domain: film.example, clicks: 5}]
      - input: ref('stg_catalog')
        rows: [{url: sku-123, category: film}]
    # Only 5 of 10 clicks are on URLs, which is not most of them.
    expect:
      rows: [{min_clicks: 3, site_level: category}]
