models:
  - name: phrase_site_votes
    description: >-
      Step 2 of `weight`: a phrase's votes for each site. One row per list, normalised phrase and site. Not
      stored.
    columns:
      - name: list_name
        description: The entity list.
      - name: normalized
        description: The normalised phrase, which spellings that read alike share.
      - name: site
        description: The clicked site.
      - name: clicks
        description: Clicks on the site after queries equal to the phrase.
      - name: containing_clicks
        description: Clicks on the site after longer queries that contain it.
      - name: exact_votes
        description: The equal queries' votes for the site.
      - name: containing_votes
        description: The containing queries' votes for the site, before they are scaled down.
      - name: votes
        description: Both kinds, with the containing votes scaled to add up to less than the phrase's specificity.

unit_tests:
  - name: containing_queries_are_together_worth_less_than_the_specificity
    model: phrase_site_votes
    given:
      - input: ref('phrase_site_clicks')
        format: csv
        rows: |
          list_name,normalized,site,exact_votes,containing_votes
          films,heat,film.example,0.5,1
          films,heat,shop.example,0,0.5
      - input: ref('phrase_clicks')
        rows: [{list_name: films, normalized: heat, clicks: 3, containing_clicks: 9, containing_votes: 1.5}]
      - input: ref('phrase_specificities')
        rows: [{list_name: films, normalized: heat, specificity: 0.5}]
    # A containing vote is worth 0.5/(1.5 + 0.5) = 1/4. So 0.5 + 1/4, and 0 + 0.5/4.
    expect:
      format: csv
      rows: |
        site,votes
        film.example,0.75
        shop.example,0.125
