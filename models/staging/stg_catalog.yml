models:
  - name: stg_catalog
    description: The categories that the user gives to pages and items. One row per row of a catalogue.
    columns:
      - name: file_id
        description: The file's number in this build. See `stg_files`.
      - name: line
        description: "Where the row starts in its file: its line, or in Parquet its row."
      - name: url
        description: A URL or an item's key, as the logs write it.
      - name: category
        description: Its category in lower case, or null if blank.
