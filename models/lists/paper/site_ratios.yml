models:
  - name: site_ratios
    description: >-
      How much more a list's searchers click a site than everyone does: the paper's equation 3. One row per
      list and site.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, site]}
      - finite:
          arguments: {columns: [ratio, log_ratio]}
    columns:
      - name: list_name
        description: The entity list.
      - name: site
        description: The clicked site, or `(other)` for all past `top_sites`.
      - name: ratio
        description: p(site given the list) / p(site given a random query).
      - name: log_ratio
        description: The natural logarithm of `ratio`.

unit_tests:
  - name: a_ratio_is_the_list_over_the_background
    model: site_ratios
    given:
      - input: ref('site_distributions')
        format: csv
        rows: |
          site,probability
          film.example,0.5
          wiki.example,0.25
          news.example,0.25
      - input: ref('background_distribution')
        format: csv
        rows: |
          site,probability
          film.example,0.25
          wiki.example,0.25
          news.example,0.5
    # The logarithms are ln 2, ln 1 and -ln 2.
    expect:
      format: csv
      rows: |
        site,ratio,log_ratio
        film.example,2,0.6931471805599453
        wiki.example,1,0
        news.example,0.5,-0.6931471805599453
