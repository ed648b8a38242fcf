models:
  - name: stg_logs
    description: What the rows of each click log mean. One row per log that is read.
    columns:
      - name: file_id
        description: The log's number. See `stg_files`.
        data_tests: [unique]
      - name: is_anonymized
        description: Whether its layout comes already anonymised, as ORCAS and result pages do.
      - name: first_rank
        description: "In result pages, the rank of the top result: 0 or 1."

unit_tests:
  - name: ranks_start_from_zero_only_in_a_file_that_has_a_rank_of_zero
    model: stg_logs
    given:
      - input: ref('stg_files')
        format: csv
        rows: |
          file_id,input,layout
          1,clicks,result pages
          2,clicks,result pages
          3,clicks,orcas
          4,clicks,single clicks
          5,clicks,passed over
          6,lists,list
      - input: ref('stg_click_rows')
        format: csv
        rows: |
          file_id,rank,rejection
          1,0,
          1,1,
          2,3,
          2,0,the click count is negative
          3,,
          4,,
    # File 2 lacks its top results, and its rank of 0 is in a rejected row: it still counts from 1.
    expect:
      format: csv
      rows: |
        file_id,first_rank,is_anonymized
        1,0,true
        2,1,true
        3,,true
        4,,false
