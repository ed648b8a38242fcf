models:
  - name: stg_pairs
    description: The user's own pairs of an utterance and a query. One row per row of their files.
    columns:
      - {name: file_id, description: "The file, as in `stg_files`.", data_tests: [not_null]}
      - {name: line, description: The line in that file.}
      - {name: utterance, description: "What somebody would say, normalised.", data_tests: [not_null]}
      - {name: query, description: "The query that means the same, normalised.", data_tests: [not_null]}
      - {name: is_for_tuning, description: Whether it came from `tuning_pairs` and not `pairs`.}
