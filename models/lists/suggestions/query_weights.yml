models:
  - name: query_weights
    description: >-
      The shareable queries that click like a list's likely members, whether on the list or not. One row per
      list and query that clears its bar.
    columns:
      - name: list_name
        description: The entity list.
      - name: query
        description: The normalised query.
      - name: clicks
        description: The query's clicks on all sites. At least `min_clicks`.
      - name: weight
        description: "From 0.5 to 1: the weight that its clicks give it, from even odds."

unit_tests:
  - name: only_members_vote_and_only_shareable_queries_with_enough_clicks_are_scored
    model: query_weights
    given:
      - input: ref('queries')
        format: csv
        rows: |
          query,clicks,is_shareable
          fargo,13,true
          flights,13,true
          mixed,13,true
          private,13,false
          rare,1,true
      - input: ref('settings')
        rows: [{min_clicks: 2}]
      - input: ref('query_site_clicks')
        format: csv
        rows: |
          query,site,clicks
          fargo,film.example,13
          flights,travel.example,13
          mixed,film.example,1
          mixed,travel.example,12
          private,wiki.example,13
          rare,wiki.example,1
      - input: ref('site_votes')
        format: csv
        rows: |
          site,votes,share
          film.example,1.625,0.5
          wiki.example,4,0.25
          travel.example,4,0.25
      - input: ref('site_affinities')
        format: csv
        rows: |
          list_name,normalized,site,votes
          films,heat,film.example,0.5
          films,heat,wiki.example,1.5
          films,hotel,travel.example,2
      - input: ref('phrase_log_odds')
        format: csv
        rows: |
          list_name,normalized,trust,prior_log_odds,click_log_odds
          films,heat,0.5,0,1
          films,hotel,0.5,0,0.5
      - input: ref('list_bars')
        rows: [{list_name: films, bar: 2.25}]
    # Without "hotel" the list has 2 votes. "fargo" observes 0.5 and expects 2 * 0.5 * (1 - (13/16)/1.625) =
    # 0.5. Its affinity is 1 + 5 * 0.5/2 = 2.25: on the bar, so even odds. "mixed" falls short of it.
    expect:
      rows: [{query: fargo, clicks: 13, weight: 0.5}]
