# The one statement of these tables: the ingest step creates them from this file.
sources:
  - name: raw
    description: The user's files and settings, as `clicklex ingest` or the plugin has checked and loaded them.
    schema: >-
      {{ 'raw' if target.profile_name == 'clicklex' and target.type == 'duckdb' else target.schema ~ '_clicklex_raw' }}
    tables:
      # What was asked for

      - name: request
        description: What the hooks record of a build. One row.
        # Every model downstream of a source with this mark is a view, so a change to it needs no dbt run.
        config: &read_by_views {meta: {is_read_by_views: true}}
        columns:
          - {name: request, data_type: string, description: "The inputs and settings that were named, as JSON."}
          - {name: fingerprint, data_type: string, description: A digest of the settings and of all files but overrides.}
          - {name: names, data_type: string, description: "The names of all inputs and settings, as JSON."}
      - name: log_settings
        description: The settings that shape the log's own tables. One row.
        columns:
          - {name: site_level, data_type: string, description: "The setting, or null for `auto`."}
          - {name: split_sites, data_type: array<string>, description: The setting.}
          - {name: min_shared_clicks, data_type: bigint, description: The setting.}
          - {name: language, data_type: string, description: The setting.}
          - {name: window_days, data_type: bigint, description: "The setting, or null for `all`."}
      - name: settings
        description: The other settings. They are apart, so that a change of one leaves most tables. One row.
        columns:
          - {name: is_sample, data_type: boolean, description: Whether the simulated sample stands in for inputs.}
          - {name: min_clicks, data_type: bigint, description: "The setting, or null for `auto`."}
          - {name: top_sites, data_type: bigint, description: The setting.}
          - {name: background_queries, data_type: bigint, description: "The setting, or null for `all`."}
          - {name: walk, data_type: string, description: The setting.}
          - {name: min_similarity, data_type: double, description: "The setting, or null for `auto`."}
      - name: list_settings
        description: The settings that say which lists there are. One row.
        columns:
          - {name: catalog_lists, data_type: array<string>, description: The setting.}
      - name: files
        description: The files that the inputs lead to, and the logs that are kept without one. One row each.
        config: *read_by_views
        columns:
          - &file_id {name: file_id, data_type: bigint, description: "The file's number. A log's comes from its content."}
          - {name: input, data_type: string, description: The input that named it.}
          - &file {name: file, data_type: string, description: "Its absolute path, or a label in angle brackets."}
          - &layout {name: layout, data_type: string, description: How it is read.}
          - {name: columns, data_type: string, description: The columns that are read.}
          - {name: version, data_type: string, description: A digest of its content.}
          - {name: guessed_encoding, data_type: string, description: "The encoding, if the text is not Unicode."}
          - {name: note, data_type: string, description: What the user should know about how it was read.}
          - {name: has_rows, data_type: boolean, description: Whether it is a log whose rows are in this schema.}
          - {name: is_missing, data_type: boolean, description: Whether it is a log that is kept though its file is gone.}
          - {name: state, data_type: string, description: "A log's size and times, by which it is seen to be unchanged."}
          - {name: size, data_type: bigint, description: "A log's bytes, unpacked."}
          - {name: head, data_type: bigint, description: A checksum of its first bytes.}
          - {name: checksum, data_type: bigint, description: A checksum of all of them.}
          - {name: begins, data_type: string, description: The `version` of a longer log that starts with this one.}
          - &modified_at {name: modified_at, data_type: double, description: "When it was written, in seconds since 1970."}
      - name: notes
        description: What the last ingest step has to say of no present file. One row per note.
        config: *read_by_views
        columns:
          - {name: note, data_type: string, description: The message.}
      - name: changes
        description: The tables of this schema that have changed since dbt last ran. One row each.
        config: {meta: {is_local: true}}
        columns:
          - {name: source, data_type: string, description: The table's name.}
      - name: earlier_facts
        description: The model `build_facts` as it was before the last build.
        config: *read_by_views
        columns:
          - {name: kind, data_type: string, description: As in that model.}
          - {name: list_name, data_type: string, description: As in that model.}
          - {name: name, data_type: string, description: As in that model.}
          - {name: state, data_type: string, description: As in that model.}
          - {name: weight, data_type: double, description: As in that model.}
      - name: memory
        description: What the ingest step remembers, such as the request and the salt of the digests. One row per name.
        config: {meta: {is_local: true}}
        columns:
          - {name: name, data_type: string, description: What is remembered.}
          - {name: value, data_type: string, description: "Its value, as JSON."}

      # The logs

      - name: logs
        description: The logs whose rows are in this schema. One row per log.
        columns:
          - *file_id
          - *layout
          - &is_public {name: is_public, data_type: boolean, description: Whether it is ORCAS or is named in `public_logs`.}
          - *modified_at
          - {name: rules, data_type: string, description: A digest of the SQL that turns its rows into clicks.}
      - name: clicks
        description: >-
          The logs in which a row names its query, rolled up. One row per log, day, query as typed, URL, category,
          title and rank. Rows without clicks are apart, and so is each rejected row.
        columns:
          - *file_id
          - &day {name: day, data_type: date, description: "The day, if the log has dates."}
          - &rejected_line {name: line, data_type: bigint, description: "For a rejected row, where it starts."}
          - &rejection {name: rejection, data_type: string, description: "Why the row cannot be used, or null."}
          - &skip_reason {name: skip_reason, data_type: string, description: "Why a sound row is no click, or null."}
          # For so many distinct strings, Zstandard takes half the time of DuckDB's own choice.
          - &query {name: query, data_type: string, description: The query as typed., config: &zstd {meta: {compression: zstd}}}
          - &url {name: url, data_type: string, description: A URL or an item's key., config: *zstd}
          - &category {name: category, data_type: string, description: The category of that page or item.}
          - &title {name: title, data_type: string, description: Its title.}
          - {name: rank, data_type: bigint, description: "In result pages, the rank."}
          - &row_count {name: row_count, data_type: bigint, description: How many rows of the file this one stands for.}
          - &clicks {name: clicks, data_type: bigint, description: The clicks of those rows.}
          - {name: anonymized_clicks, data_type: bigint, description: Only in a copy of `query_url_clicks`.}
          - {name: uncounted_clicks, data_type: bigint, description: Only in such a copy.}
          - {name: anonymous_searches, data_type: bigint, description: "As in such a copy, or 0 if the log names people."}
          - &first_second {name: first_second, data_type: int, description: The earliest time of day of those rows.}
          - &last_second {name: last_second, data_type: int, description: The latest.}
      - name: events
        description: The logs in which a click has to be linked to its search. One row per distinct event.
        columns:
          - *file_id
          - *day
          - *rejected_line
          - *rejection
          - *skip_reason
          - {name: is_search, data_type: boolean, description: Whether it is a search.}
          - *query
          - *url
          - *category
          - {name: page_key, data_type: string, description: A salted digest of the page or search that it belongs to.}
          - {name: referrer_key, data_type: string, description: "The `page_key` that a click came from, or that a search leads to."}
          - {name: repeat_key, data_type: bigint, description: "A salted digest of a click's person, day and URL together."}
          - {name: has_person, data_type: boolean, description: Whether the log says whose event it is.}
          - {name: happened_at, data_type: bigint, description: "The time in microseconds, if links go by it. Otherwise 0."}
          - *row_count
          - *clicks
      - name: query_people
        description: A few of the people behind each query. One row per log, query as typed and digest.
        columns:
          - *file_id
          - *query
          - &person {name: person, data_type: int, description: A salted digest of 31 bits. Only the smallest are kept.}
      - name: url_people
        description: A few of the people behind each URL. One row per log, URL and digest.
        columns: [*file_id, *url, *person]
      - name: log_days
        description: The days of the logs that have dates. One row per log and day.
        columns:
          - *file_id
          - *day
          - *row_count
          - *clicks
          - *first_second
          - *last_second
          - {name: sample, data_type: array<bigint>, description: "The 64 smallest hashes of its queries, URLs and times."}
      - name: click_table
        description: The input `clicks_table`, whose rows stay where they are. One row.
        columns:
          - {name: name, data_type: string, description: "The table's name, or null if there is none."}
          - {name: parts, data_type: string, description: "The parts of that name, as JSON."}
          - {name: rules, data_type: string, description: "The limits on a log, and the names of counts, as JSON."}
          - *is_public
          - {name: version, data_type: string, description: "A digest of its rows, if it is in this database."}
          - {name: version_of_rules, data_type: string, description: As `rules` in `logs`.}

      # The other inputs

      - name: list_rows
        description: One row per row of a list file.
        columns:
          - *file_id
          - &line {name: line, data_type: bigint, description: "Where the row starts: its line, or in Parquet its row."}
          - &list_name {name: list_name, data_type: string, description: The entity list.}
          - &phrase {name: phrase, data_type: string, description: The phrase as the user spelled it.}
          - {name: id, data_type: string, description: "The entry's id, if the list has ids."}
          - {name: aliases, data_type: array<string>, description: The other names that the list gives it.}
          - {name: problem, data_type: string, description: Why the row could not be read.}
      - name: list_skips
        description: What the readers of lists left out, such as comments. One row per file and reason.
        columns: &skip_columns [*file_id, *skip_reason, *row_count]
      - name: catalog_rows
        description: One row per row of a catalogue.
        columns: [*file_id, *line, *url, *title, *category]
      - name: catalog_attributes
        description: A catalogue's other columns. One row per row, column and value.
        columns:
          - *file_id
          - *line
          - *url
          - {name: attribute, data_type: string, description: The column's name.}
          - {name: value, data_type: string, description: One of its values.}
      - name: override_rows
        description: One row per row of an overrides file that sets a phrase's weight.
        config: *read_by_views
        columns: &override_columns
          - *file_id
          - *line
          - *list_name
          - *phrase
          - {name: weight, data_type: double, description: "The weight to use, from 0 to 1."}
          - {name: alias, data_type: string, description: "The alias that the weight is for, if any."}
          - {name: replaces, data_type: double, description: "In a report's download, the override that was in force."}
      - name: alias_override_rows
        description: The rows that accept or refuse an alias. They are apart, since only they change the scores.
        columns: *override_columns
      - name: override_spellings
        description: One row per phrase or alias in the overrides.
        config: *read_by_views
        columns:
          - {name: spelling, data_type: string, description: The text as it is typed there.}
          - {name: normalized, data_type: string, description: "What `normalize` gives for it."}
      - name: pair_rows
        description: One row per row of a file of pairs.
        columns: &pair_columns
          - *file_id
          - *line
          - {name: utterance, data_type: string, description: What somebody would say.}
          - {name: query, data_type: string, description: The search query that means the same.}
      - name: tuning_pair_rows
        description: One row per row of a file of tuning pairs.
        columns: *pair_columns
      - name: utterance_rows
        description: One row per labelled utterance.
        columns:
          - *file_id
          - *file
          - *line
          - &number {name: number, data_type: bigint, description: The utterance's number in its file.}
          - {name: text, data_type: string, description: "Its text, without markup."}
          - {name: domain, data_type: string, description: Its domain or intent.}
          - {name: style, data_type: string, description: "Its `style` column, if the file has one."}
      - name: utterance_segments
        description: Utterances cut where slots start and end. One row per piece.
        columns:
          - *file_id
          - *number
          - {name: start, data_type: bigint, description: "The piece's offset in the text, from 0."}
          - {name: text, data_type: string, description: The piece.}
          - {name: slot, data_type: string, description: "The slot that it fills, or null."}
          - {name: role, data_type: string, description: The slot's role.}
          - {name: slot_group, data_type: string, description: The slot's group. No model reads it yet.}
          - {name: value, data_type: string, description: "What it stands for, if not itself."}
      - name: slot_rules
        description: The synonyms and regexes beside the utterances. One row each.
        columns:
          - *file_id
          - *line
          - {name: kind, data_type: string, description: "`synonym` or `regex`."}
          - {name: name, data_type: string, description: "The value that a synonym stands for, or a regex's slot."}
          - {name: text, data_type: string, description: "The synonym, or the regular expression."}
      - name: utterance_skips
        description: What the readers of utterances left out, such as rejected annotations. One row per file and reason.
        columns: *skip_columns

      # Reference data. All but the first are the files of like names in seeds/reference.

      - name: word_frequencies
        description: The `wordfreq` package's words for the `language` setting. One row per word.
        columns:
          - {name: word, data_type: string, description: The word.}
          - {name: zipf, data_type: double, description: The base-10 logarithm of its uses per billion words.}
      - name: character_folds
        description: Full-width, accented and other look-alike characters, as they are normalised. One row each.
        columns:
          - {name: original, data_type: string, description: The character.}
          - {name: folded, data_type: string, description: The text that replaces it.}
      - name: normalization_rules
        description: The replacements that normalise text, in SQL and in Python alike. One row per step.
        columns:
          - {name: step, data_type: int, description: "The rule's place in the order, from 1."}
          - {name: pattern, data_type: string, description: A regular expression. Every match is replaced.}
          - {name: replacement, data_type: string, description: 'What replaces a match, with groups as \1. Null deletes it.'}
          - {name: purpose, data_type: string, description: What the rule is for.}
      - name: public_suffixes
        description: The Public Suffix List, whose date and licence are in NOTICE.md. One row per rule.
        columns:
          - {name: suffix, data_type: string, description: "The rule's labels, without a leading `*.` or `!`."}
          - {name: rule, data_type: string, description: "Its kind: `normal`, `wildcard` or `exception`."}
      - name: spoken_spellings
        description: English spellings that are read aloud alike, such as 2, two and ii. One row per meaning and spelling.
        columns:
          - {name: meaning, data_type: string, description: What the spellings of one group have in common.}
          - {name: spelling, data_type: string, description: "One way to write it, normalised."}
          - {name: kind, data_type: string, description: "The sort of spelling: `number`, `roman` or `abbreviation`."}
      - name: proper_names
        description: Frequent words that are mostly capitalised, such as London. One row per word.
        columns:
          - {name: word, data_type: string, description: "The word, normalised."}
      - name: english_stock_phrases
        description: Words and phrases that mark a request in English, or carry no subject. One row per phrase and kind.
        columns:
          - {name: phrase, data_type: string, description: "The phrase, normalised."}
          - {name: kind, data_type: string, description: "`salient`, `opening`, `question` or `function`."}
