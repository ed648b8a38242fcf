models:
  - name: query_dates
    description: When each query was clicked. One row per query in the logs that have dates.
    columns:
      - name: query
        description: The normalised query.
        data_tests: [unique]
      - {name: clicks, description: Its clicks that have a date.}
      - {name: first_seen, description: The first day with a click.}
      - {name: last_seen, description: The last.}

unit_tests:
  - name: only_counted_clicks_with_a_date_count
    model: query_dates
    overrides: {macros: {is_incremental: false}}
    given:
      - {input: ref('stg_logs'), rows: []}
      - input: ref('click_outcomes')
        format: sql
        rows: |
          select 'heat' as query, cast(day as date) as day, clicks, null as rejection, skip_reason
          from (values
              ('2026-03-02', 1, null), ('2026-03-06', 2, null), ('2026-03-07', 4, null), ('2026-03-08', 8, 'no URL'),
              (null, 16, null)
          ) as log (day, clicks, skip_reason)
    expect:
      rows: [{clicks: 7, first_seen: 2026-03-02, last_seen: 2026-03-07}]
