models:
  - name: phrase_evidence
    description: Why a phrase scored as it did. One row per list, phrase as spelled, and site that its queries lead to.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, phrase, site]}
      - finite:
          arguments: {columns: [vote_share, log_odds_term, diff_ratio_term, log_diff_ratio_term]}
    columns:
      - name: list_name
        description: The entity list.
      - name: phrase
        description: The phrase as the user spelled it.
      - name: site
        description: The clicked site.
      - name: clicks
        description: Clicks on the site after queries equal to the phrase.
      - name: containing_clicks
        description: Clicks on the site after longer queries that contain it.
      - name: vote_share
        description: The site's share of the phrase's votes. Sums to 1 for each phrase.
      - name: affinity
        description: How strongly the rest of the list favours the site. 1 is neutral.
      - name: log_odds_term
        description: What the site adds to the phrase's `click_log_odds`.
      - name: ratio
        description: The site's ratio for the list. Null unless the phrase is scored and has exact clicks here.
      - name: diff_ratio_term
        description: What the site adds to `diff_ratio`. Null where `ratio` is.
      - name: log_diff_ratio_term
        description: What the site adds to `log_diff_ratio`. Null where `ratio` is.

unit_tests:
  - name: click_log_odds_are_shared_out_by_each_sites_distance_from_the_bar
    model: phrase_evidence
    given:
      - input: ref('list_phrases')
        format: csv
        rows: |
          list_name,phrase,normalized
          films,Heat,heat
          films,Fargo,fargo
      - input: ref('site_affinities')
        format: csv
        rows: |
          list_name,normalized,site,votes,affinity
          films,heat,film.example,0.375,5
          films,heat,shop.example,0.125,1
          films,fargo,film.example,0.5,2
      - input: ref('phrase_log_odds')
        format: csv
        rows: |
          list_name,normalized,votes,affinity,bar,click_log_odds
          films,heat,0.5,4,2,3
          films,fargo,0.5,2,2,0
      - input: ref('diff_ratio_terms')
        rows: [{list_name: films, normalized: heat, site: film.example, diff_ratio_term: 8}]
    # "heat" has 3/(4 - 2) = 1.5 log-odds for each unit of affinity: 0.75 * (5 - 2) * 1.5 and 0.25 * (1 - 2) *
    # 1.5, which add up to 3. "fargo" is on the bar, with nothing to share out.
    expect:
      format: csv
      rows: |
        phrase,site,vote_share,log_odds_term,diff_ratio_term
        Heat,film.example,0.75,3.375,8
        Heat,shop.example,0.25,-0.375,
        Fargo,film.example,1,0,
