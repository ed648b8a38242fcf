models:
  - name: event_outcomes
    description: >-
      What becomes of the rows of `stg_event_rows`, once clicks are linked to their searches. One row per file,
      query as typed, URL, category and outcome.
    columns:
      - name: file_id
        description: The file that holds the click. See `stg_files`.
      - name: query
        description: The normalised query.
      - name: url
        description: The clicked URL, or an item's key.
      - name: category
        description: The category that the log gives the page.
      - name: row_count
        description: How many rows of the file this one stands for.
      - name: clicks
        description: The clicks of those rows.
      - name: rejection
        description: Why the rows cannot be used, or null if they can.
      - name: skip_reason
        description: Why sound rows are not counted, or null if they are.

unit_tests:
  - name: a_click_belongs_to_the_latest_search_before_it_in_any_file
    model: event_outcomes
    given:
      - input: ref('stg_files')
        rows: []
      - input: ref('stg_event_rows')
        format: csv
        rows: |
          file_id,is_search,skip_reason,query,url,page_key,referrer_key,happened_at,row_count,clicks
          1,true,search,Heat!,,results,,10,1,0
          1,true,search,Heat!,,results,,10,1,0
          1,true,search,dune,,results,,20,1,0
          2,false,,,/early,p0,results,9,1,1
          2,false,,,/heat,p1,results,10,1,1
          2,false,,,/heat,p1,results,19,1,1
          2,false,,,/dune,p2,results,20,1,1
          2,false,,,/search,results,results,21,1,1
          2,false,,,/cart,p3,p2,22,1,1
          2,false,,caf%C3%A9,/own,,,0,3,3
    expect:
      format: csv
      rows: |
        file_id,query,url,row_count,clicks,skip_reason
        1,,,3,0,search
        2,,/early,1,1,not reached from a search
        2,heat,/heat,2,2,
        2,dune,/dune,1,1,
        2,dune,/search,1,1,"a search, not a click"
        2,,/cart,1,1,not reached from a search
        2,cafe,/own,3,3,
