sources:
  - name: inputs
    description: >
      The user's files and settings. Python serves them to DuckDB as temporary views and to
      Spark as tables, and does nothing to them but decode their formats.
    database: "{{ 'temp' if target.type == 'duckdb' else target.schema ~ '_clicklex_inputs' }}"
    schema: "{{ 'main' if target.type == 'duckdb' else target.schema ~ '_clicklex_inputs' }}"
    tables:
      - name: request
        description: This run's vars laid over those that the warehouse remembers. One row.
        columns:
          - {name: request, description: "Everything that was named, as JSON, to be remembered."}
          - {name: fingerprint, description: A hash of the settings and the files.}
          - {name: is_sample, description: Whether the simulated sample stands in for inputs.}
          - {name: min_clicks, description: "The setting, or null for `auto`."}
          - {name: top_sites, description: The setting.}
          - {name: background_queries, description: "The setting, or null for `all`."}
          - {name: site_level, description: "The setting, or null for `auto`."}
          - {name: split_sites, description: The setting.}
          - {name: min_shared_clicks, description: The setting.}
          - {name: language, description: The setting.}
          - {name: walk, description: The setting.}
          - {name: min_similarity, description: "The setting, or null for `auto`."}
      - name: files
        description: The files that the inputs lead to. One row per input and file.
        columns:
          - &file_id {name: file_id, description: The file's number in this build.}
          - {name: input, description: The var that named it.}
          - {name: file, description: Its absolute path.}
          - {name: layout, description: How it is read.}
          - {name: columns, description: "For a log, the columns that are read."}
          - {name: version, description: A digest of its content or of its size and dates.}
          - {name: source, description: "For a log, the source that serves its rows."}
          - {name: guessed_encoding, description: "The encoding, if the text is not Unicode."}
      - name: versions
        description: What tells a build whether a source has changed. One row per source.
        columns:
          - {name: source, description: The source's name.}
          - {name: version, description: A digest of its rows.}
      - name: click_rows
        description: The plain logs that are new to the warehouse, streamed in portions. One row per row of a log.
        columns:
          - *file_id
          - &line {name: line, description: "Where the row starts: its line, or in Parquet its row."}
          - {name: query, description: The query as typed.}
          - &url {name: url, description: A URL or an item's key.}
          - &category {name: category, description: The category of that page or item.}
          - {name: clicks, description: "The count: 1 in a log without counts, null if unreadable."}
          - {name: anonymized_clicks, description: Only in a copy of `query_url_clicks`.}
          - {name: rank, description: "In result pages, the rank, or -1 if unreadable."}
          - {name: problem, description: "Why the row could not be read or, with no line, the file."}
      - name: event_rows
        description: The same for the logs in which not every row is a click. One row per row of a log.
        columns:
          - *file_id
          - *line
          - {name: layout, description: Which macro in `macros/logs/layouts` says what the row means.}
          - {name: action, description: The name of the action or event.}
          - {name: query, description: "The query as typed, if the row names it."}
          - *url
          - *category
          - {name: clicks, description: "The count: 1 in a log without counts, null if unreadable."}
          - {name: query_id, description: "In UBI, what links an event to its search."}
          - {name: user_id, description: "In GA4, `user_pseudo_id`."}
          - {name: session_id, description: "In GA4, `ga_session_id`, which is unique only for one user."}
          - {name: happened_at, description: "In GA4, the time in microseconds."}
          - {name: referrer, description: "In GA4, the page that the user came from."}
          - {name: search_type, description: "In Search Console's bulk export, `WEB`, `DISCOVER` and so on."}
          - {name: is_withheld, description: "There, 1 if Google left the query out as too rare."}
          - {name: problem, description: "Why the row could not be read or, with no line, the file."}
      - name: list_rows
        description: One row per row of a list file.
        columns:
          - *file_id
          - *line
          - &list_name {name: list_name, description: The entity list.}
          - &phrase {name: phrase, description: The phrase as the user spelled it.}
          - {name: problem, description: Why the row could not be read.}
      - name: catalog_rows
        description: One row per row of a catalogue.
        columns: [*file_id, *line, *url, *category]
      - name: override_rows
        description: One row per row of an overrides file.
        columns:
          - *file_id
          - *line
          - *list_name
          - *phrase
          - {name: weight, description: "The weight to use, from 0 to 1."}
      - name: pair_rows
        description: One row per row of a file of pairs or of tuning pairs.
        columns:
          - *file_id
          - *line
          - {name: utterance, description: What somebody would say.}
          - {name: query, description: The search query that means the same.}
      - name: utterance_rows
        description: One row per labelled utterance.
        columns:
          - *file_id
          - *line
          - &utterance_id {name: utterance_id, description: The utterance's number in this build.}
          - {name: text, description: "Its text, without markup."}
          - {name: domain, description: Its domain or intent.}
          - {name: style, description: "Its `style` column, if the file has one."}
      - name: utterance_segments
        description: Utterances cut where slots start and end. One row per piece.
        columns:
          - *utterance_id
          - {name: start, description: "The piece's offset in the text, from 0."}
          - {name: text, description: The piece.}
          - {name: slot, description: "The slot that it fills, or null."}
      - name: word_frequencies
        description: The `wordfreq` package's words for the `language` setting. One row per word.
        columns:
          - {name: word, description: The word.}
          - {name: zipf, description: The base-10 logarithm of its uses per billion words.}

  - name: learned
    description: What the Python layer writes back. A build with other inputs empties it.
    schema: "{{ 'learned' if target.type == 'duckdb' else target.schema ~ '_clicklex_learned' }}"
    tables:
      - name: combiner_scores
        description: Written by `clicklex train combiner`. One row per list and normalised phrase.
        columns:
          - *list_name
          - {name: normalized, description: The normalised phrase.}
          - {name: score, description: The combiner's probability that a use of it means a member.}
          - {name: fingerprint, description: The build that it was trained on.}
