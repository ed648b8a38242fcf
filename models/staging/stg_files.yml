models:
  - name: stg_files
    description: The files that this build was given, and how each is read. One row per input and file.
    columns:
      - name: file_id
        description: The file's number in this build.
        data_tests: [unique]
      - name: input
        description: "The var that named it: `clicks`, `lists`, `utterances`, `catalog` or `overrides`."
      - name: file
        description: The file's absolute path.
      - name: layout
        description: How it is read, or `passed over` if it does not read as that input.
      - name: columns
        description: For a log, the columns that are read.
      - name: is_anonymized
        description: Whether its layout comes already anonymised, as ORCAS and result pages do.
      - name: first_rank
        description: "In result pages, the rank of the top result: 0 or 1."

unit_tests:
  - name: ranks_start_from_zero_only_in_a_file_that_has_a_rank_of_zero
    model: stg_files
    given:
      - input: source('inputs', 'files')
        format: csv
        rows: |
          file_id,layout
          1,result pages
          2,result pages
          3,orcas
          4,plain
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
