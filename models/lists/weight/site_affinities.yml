models:
  - name: site_affinities
    description: >-
      Step 3 of `weight`: how strongly the rest of the list favours each site of a phrase. One row per list,
      normalised phrase and site.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, normalized, site]}
      - finite:
          arguments: {columns: [votes, lift, affinity]}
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
      - name: votes
        description: All the phrase's votes for the site.
      - name: lift
        description: The other phrases' votes for the site over those that chance would give. 1 is neutral.
      - name: affinity
        description: The lift, plus 5 times the other phrases' votes for the site as a share of the list's.

unit_tests:
  - name: a_phrase_does_not_vote_for_itself
    model: site_affinities
    given:
      - input: ref('phrase_site_votes')
        format: sql
        rows: |
          select * from (values
              ('films', 'heat', 'film.example', 3, 0, 0.5, 0.0, 0.5),
              ('films', 'fargo', 'film.example', 3, 0, 0.5, 0.0, 0.5),
              ('films', 'chrome', 'browser.example', 3, 0, 0.5, 0.0, 0.5),
              ('films', 'hotel', 'travel.example', 3, 0, 0.5, 0.0, 0.5)
          ) as sites (list_name, normalized, site, clicks, containing_clicks, exact_votes, containing_votes, votes)
      - input: ref('site_votes')
        format: csv
        rows: |
          site,votes,share
          film.example,1,0.5
          browser.example,0.5,0.1
          travel.example,1,0.4
    # The list has 2 votes, and lift is (observed + 0.1)/(expected + 0.1). Each film observes the other's 0.5
    # and expects 2 * 0.5 * (1 - 0.5/1) = 0.5, and its affinity adds 5 * 0.5/2. Nobody else clicks the site of
    # "chrome": 0 and 0. "hotel" observes 0 and expects 2 * 0.4 * (1 - 0.5/1) = 0.4.
    expect:
      format: csv
      rows: |
        normalized,lift,affinity
        heat,1,2.25
        fargo,1,2.25
        chrome,1,1
        hotel,0.2,0.2
