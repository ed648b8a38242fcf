models:
  - name: stg_click_rows
    description: >-
      The logs, checked and rolled up. One row per file, query as typed, URL, category and rank, with the rows
      that have no clicks apart, and one for each rejected row.
    columns:
      - name: file_id
        description: The file's number in this build. See `stg_files`.
      - name: line
        description: For a rejected row, where it starts in its file. Otherwise null.
      - name: rejection
        description: Why the row cannot be used, or null if it can.
      - name: query
        description: The query as typed. Empty if there is none, and null in a rejected row.
      - name: url
        description: The URL or item's key, trimmed. Empty if there is none, and null in a rejected row.
      - name: category
        description: The category that the log gives the page, in lower case.
      - name: rank
        description: In result pages, the result's rank.
      - name: row_count
        description: How many rows of the file this one stands for.
      - name: clicks
        description: The clicks of those rows. A row of a log without counts is one click.
      - name: anonymized_clicks
        description: In a copy of `query_url_clicks`, the clicks that came already anonymised. Otherwise 0.

unit_tests:
  - name: like_rows_roll_up_and_rows_without_clicks_stay_apart
    model: stg_click_rows
    given:
      - input: ref('stg_event_rows')
        rows: []
      - input: source('inputs', 'click_rows')
        format: csv
        rows: |
          line,query,url,category,clicks
          2,heat,/heat,Film,2
          3,heat,/heat,Film,3
          4,heat,/heat,Film,0
          5,,/heat,,
    # Lines 2 and 3 make 2 + 3 clicks. Line 5 has no query, so its missing count is no fault.
    expect:
      rows:
        - {query: heat, category: film, row_count: 2, clicks: 5, rejection: null}
        - {query: heat, category: film, row_count: 1, clicks: 0, rejection: null}
        - {query: "", category: null, row_count: 1, clicks: 0, rejection: null}

  - name: each_rejected_row_keeps_its_line_and_loses_its_text
    model: stg_click_rows
    given:
      - input: ref('stg_event_rows')
        rows: []
      - input: source('inputs', 'click_rows')
        format: csv
        rows: |
          line,query,url,clicks,rank,problem
          2,heat,/heat,-1,,
          3,heat,/heat,-1,,
          4,heat,/heat,,,
          5,heat,/heat,1000000000001,,
          6,heat,/heat,1,-1,
          7,heat,/heat,1,,too many fields
    expect:
      format: csv
      rows: |
        line,query,url,rejection
        2,,,the click count is negative
        3,,,the click count is negative
        4,,,the click count is missing or not a whole number
        5,,,the click count is over a trillion
        6,,,"the rank is missing, negative or not a whole number"
        7,,,too many fields
