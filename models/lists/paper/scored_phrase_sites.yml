models:
  - name: scored_phrase_sites
    description: >-
      The click distribution of each phrase that has `min_clicks` clicks. One row per list, normalised phrase
      and site that its own queries lead to.
    columns:
      - name: list_name
        description: The entity list.
      - name: normalized
        description: The normalised phrase, which spellings that read alike share.
      - name: site
        description: The clicked site.
      - name: top_site
        description: The site, or `(other)` if it is past `top_sites`.
      - name: clicks
        description: Clicks on the site after queries equal to the phrase.
      - name: probability
        description: p(site given the phrase). Sums to 1 for each phrase.

unit_tests:
  - name: only_the_exact_clicks_of_scored_phrases_take_part
    model: scored_phrase_sites
    given:
      - input: ref('phrase_site_clicks')
        format: csv
        rows: |
          list_name,normalized,site,clicks
          films,heat,film.example,12
          films,heat,blog.example,4
          films,heat,shop.example,0
          films,fargo,film.example,9
      - input: ref('phrase_clicks')
        format: csv
        rows: |
          list_name,normalized,clicks,status
          films,heat,16,scored
          films,fargo,9,few_clicks
      - input: ref('sites')
        format: csv
        rows: |
          site,top_site
          film.example,film.example
          shop.example,shop.example
          blog.example,(other)
    # 12/16 and 4/16.
    expect:
      format: csv
      rows: |
        normalized,site,top_site,probability
        heat,film.example,film.example,0.75
        heat,blog.example,(other),0.25
