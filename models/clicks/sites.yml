models:
  - name: sites
    description: The sites, ranked by their clicks. One row per site.
    columns:
      - name: site
        description: The clicked site.
        data_tests: [unique]
      - name: clicks
        description: Its clicks after all queries.
      - name: rank
        description: 1 for the most clicked. Ties go by name.
      - name: top_site
        description: "Its name in the paper's scores: its own within `top_sites`, and otherwise `(other)`."

unit_tests:
  - name: sites_past_the_top_become_other_and_ties_go_by_name
    model: sites
    given:
      - input: ref('query_site_clicks')
        format: csv
        rows: |
          site,clicks
          news.example,2
          news.example,3
          shop.example,4
          film.example,4
      - input: ref('settings')
        rows: [{top_sites: 2}]
    expect:
      format: csv
      rows: |
        site,clicks,rank,top_site
        news.example,5,1,news.example
        film.example,4,2,film.example
        shop.example,4,3,(other)
