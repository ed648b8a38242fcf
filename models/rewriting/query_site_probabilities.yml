models:
  - name: query_site_probabilities
    description: Where a query's clicks go, among the 1,000 most clicked sites. One row per query and such site.
    columns:
      - name: query
        description: The normalised query.
      - name: site
        description: A site that it led to.
      - name: site_rank
        description: The site's place by clicks in the whole log, from 1.
      - name: probability
        description: P(site | query). A query's rows add up to less than 1 if it led to rarer sites too.
        data_tests: [probability]

unit_tests:
  - name: clicks_on_rare_sites_count_in_the_total_only
    model: query_site_probabilities
    given:
      - input: ref('query_site_clicks')
        format: csv
        rows: |
          query,site,clicks
          heat,film.example,4
          heat,sport.example,1
          heat,rare.example,3
      - input: ref('queries')
        rows: [{query: heat, clicks: 8}]
      - input: ref('sites')
        format: csv
        rows: |
          site,rank
          film.example,1
          sport.example,1000
          rare.example,1001
    expect:
      rows:
        - {query: heat, site: film.example, site_rank: 1, probability: 0.5}
        - {query: heat, site: sport.example, site_rank: 1000, probability: 0.125}
