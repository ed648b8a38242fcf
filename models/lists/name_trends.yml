models:
  - name: name_trends
    description: >-
      The counts behind `phrase_trends`. One row per list, and entry or candidate for a suggestion with clicks that
      have dates.
    columns:
      - {name: list_name, description: The entity list.}
      - {name: phrase, description: "The entry as the user spelled it, or the candidate."}
      - {name: is_suggestion, description: Whether it is from `suggestion_queries` and not on the list.}
      - {name: recent_clicks, description: The clicks of its queries on the recent days.}
      - {name: earlier_clicks, description: Their clicks before that.}
      - {name: first_seen, description: The first day with a click.}
      - {name: last_seen, description: The last.}
      - {name: growth, description: "Its share of the recent clicks over its share of the earlier ones, smoothed."}

unit_tests:
  - name: growth_goes_by_the_share_of_all_clicks_on_the_last_two_of_eight_days
    model: name_trends
    given:
      - input: ref('log_days')
        rows: [{day: 2026-03-01}, {day: 2026-03-06}, {day: 2026-03-07}, {day: 2026-03-08}]
      - input: ref('click_outcomes')
        format: sql
        rows: |
          select query, cast(day as date) as day, clicks, null as rejection, skip_reason
          from (values
              ('up', '2026-03-07', 10, null), ('up trailer', '2026-03-08', 7, null), ('dune', '2026-03-08', 15, null),
              ('rain', '2026-03-07', 18, null), ('heat', '2026-03-06', 22, null), ('heat', '2026-03-08', 9, 'no URL')
          ) as log (query, day, clicks, skip_reason)
      - input: ref('query_dates')
        format: csv
        rows: |
          query,clicks
          up,25
          up trailer,7
          heat,22
          heat cast,23
          dune,15
          rain,108
      - input: ref('list_phrases')
        rows: [{list_name: films, phrase: Up, normalized: up}, {list_name: films, phrase: Heat, normalized: heat}]
      - input: ref('phrase_queries')
        format: csv
        rows: |
          list_name,normalized,query
          films,up,up
          films,up,up trailer
          films,heat,heat
          films,heat,heat cast
      - input: ref('suggestion_queries')
        rows: [{list_name: films, phrase: dune, query: dune}]
    # A quarter of the 200 clicks are recent. Up: (17 * 4 + 10) / (15 * 4 / 3 + 10) = 2.6.
    expect:
      rows:
        - {phrase: Up, recent_clicks: 17, growth: 2.6}
        - {phrase: Heat, recent_clicks: 0, growth: 0.14285714285714285}
        - {phrase: dune, recent_clicks: 15, growth: 7}
