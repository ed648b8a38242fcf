models:
  - name: stg_files
    description: The files that this build was given, and how each is read. One row per input and file.
    columns:
      - name: file_id
        description: The file's number. A log keeps its number until it changes.
        data_tests: [unique]
      - name: input
        description: The var that named it, such as `clicks` or `lists`.
      - name: file
        description: The file's absolute path.
      - name: layout
        description: How it is read, or `passed over` if it does not read as that input.
      - name: columns
        description: For a log, the columns that are read.
      - name: guessed_encoding
        description: For text that is not Unicode, the encoding that it was taken to have.
      - name: version
        description: A digest of its content or, if it is large, of its size and dates.
