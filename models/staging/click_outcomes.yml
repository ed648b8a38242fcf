models:
  - name: click_outcomes
    description: >-
      What becomes of each row of the logs: counted, skipped or rejected. One row per row of `stg_click_rows`
      and of `event_outcomes`. Not stored.
    columns:
      - name: file_id
        description: The file's number in this build. See `stg_files`.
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
      - name: anonymized_clicks
        description: How many of those clicks came already anonymised.
      - name: rejection
        description: Why the row cannot be used, or null if it can.
      - name: skip_reason
        description: Why a sound row is not counted, or null if it is.

unit_tests:
  - name: ten_results_count_whether_ranks_start_from_zero_or_one
    model: click_outcomes
    given:
      - input: ref('stg_click_rows')
        format: csv
        rows: |
          file_id,query,url,rank,clicks
          1,heat,/tenth,9,1
          1,heat,/eleventh,10,1
          2,heat,/tenth,10,1
          2,heat,/eleventh,11,1
      - input: ref('stg_logs')
        format: csv
        rows: |
          file_id,first_rank
          1,0
          2,1
      - input: ref('event_outcomes')
        rows: []
      - input: ref('query_spellings')
        rows: []
    expect:
      format: csv
      rows: |
        file_id,url,skip_reason
        1,/tenth,
        1,/eleventh,ranked below the top 10
        2,/tenth,
        2,/eleventh,ranked below the top 10

  - name: each_skipped_row_has_its_reason
    model: click_outcomes
    given:
      - input: ref('stg_click_rows')
        rows:
          - {file_id: 1, query: Heat!, url: /heat, clicks: 1}
          - {file_id: 1, query: "", url: "", clicks: 1}
          - {file_id: 1, query: "", url: /heat, clicks: 1}
          - {file_id: 1, query: heat, url: "", clicks: 1}
          - {file_id: 1, query: "???", url: /heat, clicks: 1}
          - {file_id: 1, query: heat, url: /heat, clicks: 0}
          - {file_id: 1, clicks: 0, rejection: too many fields}
      - input: ref('stg_logs')
        rows: [{file_id: 1}]
      - input: ref('event_outcomes')
        rows: []
      - input: ref('query_spellings')
        rows:
          - {spelling: Heat!, query: heat}
          - {spelling: "???", query: ""}
    # The last row is rejected, and so is not skipped as well.
    expect:
      rows:
        - {query: heat, skip_reason: null}
        - {query: "", skip_reason: empty row}
        - {query: "", skip_reason: no query}
        - {query: heat, skip_reason: no URL}
        - {query: "", skip_reason: no letter or digit in the query}
        - {query: heat, skip_reason: no clicks}
        - {query: null, skip_reason: null}

  - name: anonymized_clicks_are_all_of_a_public_file_and_never_more_than_the_clicks
    model: click_outcomes
    given:
      - input: ref('stg_click_rows')
        format: csv
        rows: |
          file_id,query,clicks,anonymized_clicks
          1,public,4,0
          2,private,4,0
          2,copied,4,3
          2,overstated,4,9
      - input: ref('stg_logs')
        format: csv
        rows: |
          file_id,is_anonymized
          1,true
          2,false
      - input: ref('event_outcomes')
        rows: []
      - input: ref('query_spellings')
        rows: []
    expect:
      format: csv
      rows: |
        query,anonymized_clicks
        public,4
        private,0
        copied,3
        overstated,4
