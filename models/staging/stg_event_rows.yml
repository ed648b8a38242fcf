models:
  - name: stg_event_rows
    description: >-
      The logs in which not every row is a click (UBI, GA4, Search Console, five columns, actions), checked and
      rolled up. One row per file and distinct search or possible click, one per reason for the rest, and one for
      each rejected row.
    columns:
      - name: file_id
        description: The file's number in this build. See `stg_files`.
      - name: line
        description: For a rejected row, where it starts in its file. Otherwise null.
      - name: rejection
        description: Why the row cannot be used, or null if it can.
      - name: skip_reason
        description: Why a sound row is no click, or null if it may be one.
      - name: is_search
        description: Whether it is a search, to which the clicks of other rows may belong.
      - name: query
        description: The query as typed, of a search or a possible click. Empty if it has none.
      - name: url
        description: The URL or item's key of a possible click. Empty if it has none.
      - name: category
        description: The category that the log gives the page, in lower case.
      - name: page_key
        description: A digest of the query's id (UBI), or of the user, the session and the page (GA4).
      - name: referrer_key
        description: For a click that does not name its query, the `page_key` of where it came from.
      - name: happened_at
        description: In GA4, the event's time in microseconds. Otherwise 0.
      - name: row_count
        description: How many rows of the file this one stands for.
      - name: clicks
        description: The clicks of those rows, if they may be clicks. Otherwise 0.

unit_tests:
  - name: each_layout_sets_aside_its_rows_that_are_no_clicks
    model: stg_event_rows
    given:
      - input: source('inputs', 'event_rows')
        format: csv
        rows: |
          layout,action,query,url,clicks,search_type,is_withheld
          search console,,heat,/a,2,WEB,0
          search console,,heat,/a,3,IMAGE,0
          search console,,heat,/a,0,WEB,0
          search console,,heat,/a,-1,WEB,0
          search console,,,/a,7,WEB,1
          search console,,,/a,7,DISCOVER,0
          five columns,,dune,,1,,
          five columns,,rain,,1,,
          actions,view,up,/b,1,,
          actions,no_click,up,/b,1,,
          actions,Result_Click,up,/b,1,,
    expect:
      format: csv
      rows: |
        query,row_count,clicks,skip_reason,rejection
        heat,2,5,,
        heat,1,0,,
        ,1,0,,the click count is negative
        ,1,0,Google withholds the query,
        ,1,0,"from a feed, not a search",
        ,2,0,a search without a click,
        ,2,0,not a click,
        up,1,1,,

  - name: ubi_keeps_a_digest_of_the_query_id_only_where_it_is_needed
    model: stg_event_rows
    given:
      - input: source('inputs', 'event_rows')
        format: csv
        rows: |
          layout,action,query_id,query,url,clicks
          ubi,,a,heat,,1
          ubi,impression,a,heat,p1,1
          ubi,click,a,heat,p2,1
          ubi,item_click,a,,p3,1
    # The digest is the MD5 of `a`.
    expect:
      format: csv
      rows: |
        url,is_search,page_key,referrer_key
        ,true,0cc175b9c0f1b6a831c399e269772661,
        ,false,,
        p2,false,,
        p3,false,,0cc175b9c0f1b6a831c399e269772661
