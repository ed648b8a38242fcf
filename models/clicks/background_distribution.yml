models:
  - name: background_distribution
    description: >-
      Where people click after any query: the denominator of the paper's equation 3. One row per top site, and
      one for `(other)` if there are more.
    columns:
      - name: site
        description: The clicked site, or `(other)` for all past `top_sites`.
        data_tests: [unique]
      - name: clicks
        description: Its clicks in the whole log, or in the sample of `background_queries` queries.
      - name: probability
        description: p(site given a random query). A site that the sample missed counts as half a click.
        data_tests: [sums_to_one]

unit_tests:
  - name: the_whole_log_is_the_background_with_small_sites_pooled
    model: background_distribution
    given:
      - input: ref('queries')
        rows: []
      - input: ref('query_site_clicks')
        rows: []
      - input: ref('sites')
        format: csv
        rows: |
          site,top_site,clicks
          film.example,film.example,6
          news.example,(other),1
          shop.example,(other),1
      - input: ref('settings')
        rows: [{background_queries: null, top_sites: 1}]
    # 6/8 and (1 + 1)/8.
    expect:
      format: csv
      rows: |
        site,clicks,probability
        film.example,6,0.75
        (other),2,0.25

  - name: a_site_that_the_sample_misses_gets_half_a_click
    model: background_distribution
    given:
      - input: ref('queries')
        format: csv
        rows: |
          query
          a
          b
          c
      - input: ref('query_site_clicks')
        format: csv
        rows: |
          query,site,clicks
          a,film.example,1
          b,news.example,5
          b,shop.example,4
          c,film.example,2
      - input: ref('sites')
        format: csv
        rows: |
          site,top_site,clicks
          film.example,film.example,3
          news.example,news.example,5
          shop.example,shop.example,4
      - input: ref('settings')
        rows: [{background_queries: 2}]
    # By MD5 the order is a (0cc1), c (4a8a), b (92eb), so b is left out. The total is 3 + 0.5 + 0.5 = 4.
    expect:
      format: csv
      rows: |
        site,clicks,probability
        film.example,3,0.75
        news.example,0,0.125
        shop.example,0,0.125
