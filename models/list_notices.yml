models:
  - name: list_notices
    description: The part of `notices` that is about the lists and the catalogue. One row per message.
    columns:
      - {name: notice, description: "The message, as it is printed."}

unit_tests:
  - name: each_doubtful_list_gets_one_notice_and_a_sound_one_gets_none
    model: list_notices
    given:
      - input: ref('list_coverage')
        format: csv
        rows: |
          list_name,scored_count,few_clicks_count,contained_only_count,mean_lift,has_signal,other_kind
          films,5,1,1,4,true,
          bands,0,0,0,,false,
          songs,0,0,2,4,true,
          towns,0,3,0,4,true,
          shoes,5,0,0,1,false,
          brands,5,0,0,1,false,
          cities,5,0,0,1.2,true,team
      - input: ref('phrase_agreements')
        rows: [{list_name: brands}]
      - input: ref('settings')
        rows: [{min_clicks: 10, site_level: category}]
      - input: ref('catalog_items')
        rows: [{clicks: 2, is_catalogued: true}]
      - input: ref('queries')
        rows: [{clicks: 8}]
      - input: ref('page_sites')
        rows: [{is_category: false}]
    expect:
      format: csv
      rows: |
        notice
        "The list bands matches no query, so its weights come from its words alone."
        "The list songs matches no query exactly, so it has no diff_ratio."
        "No phrase of the list towns has 10 clicks, so it has no diff_ratio. Set min_clicks lower to get one."
        "The clicked sites carry no signal for the list shoes, so its weights come from its words alone and no query is suggested. If the log is of one site, give a catalog with the title or category of each URL or item."
        "The queries of the list cities nearly all lead to the category team, but few of its entries are titles there. Its clicks are then about another kind of thing, so no query is suggested for it."
        "No clicked URL has a category, so sites are paths."
        The catalog matches only 25% of the clicks. Its keys must be the URLs or ids that the log has.
