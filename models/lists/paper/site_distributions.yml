models:
  - name: site_distributions
    description: >-
      Where people click after searching for a list's phrases: the paper's equations 1 and 2. One row per list
      and site.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, site]}
    columns:
      - name: list_name
        description: The entity list.
      - name: site
        description: The clicked site, or `(other)` for all past `top_sites`.
      - name: clicks
        description: Clicks on the site over the list's scored phrases. Spellings that normalise alike count once.
      - name: probability
        description: p(site given the list). Sums to 1 for each list.
        data_tests:
          - sums_to_one:
              arguments: {per: list_name}

unit_tests:
  - name: each_list_sums_to_one_with_small_sites_pooled
    model: site_distributions
    given:
      - input: ref('scored_phrase_sites')
        format: csv
        rows: |
          list_name,normalized,site,top_site,clicks
          films,heat,film.example,film.example,2
          films,fargo,film.example,film.example,4
          films,heat,blog.example,(other),1
          films,fargo,town.example,(other),1
          cities,fargo,town.example,(other),1
    # films: (2 + 4)/8 and (1 + 1)/8. cities: 1/1.
    expect:
      format: csv
      rows: |
        list_name,site,clicks,probability
        films,film.example,6,0.75
        films,(other),2,0.25
        cities,(other),1,1
