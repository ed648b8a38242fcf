models:
  - name: stg_overrides
    description: The weights that a person has set, as written. One row per row of an overrides file.
    columns:
      - name: file_id
        description: The file's number in this build. See `stg_files`.
      - name: line
        description: "Where the row starts in its file: its line, or in Parquet its row."
      - name: list_name
        description: The list's name as typed, in any letter case.
      - name: phrase
        description: The phrase as the user spelled it.
      - name: normalized
        description: The normalised phrase, which spellings that read alike share.
      - name: weight
        description: The weight to use, from 0 to 1. Null takes an override away.
      - name: alias
        description: If given, the row accepts or refuses this alias of the phrase, and sets no weight.
      - name: is_replaced
        description: Whether a row of a report's download replaces this one, or a later `none` withdraws it.
      - name: precedence
        description: Of the rows for one phrase or alias, the highest stands.

unit_tests:
  - name: a_reviewers_change_stands_over_the_copy_in_a_later_file
    model: stg_overrides
    given:
      - input: source('raw', 'alias_override_rows')
        rows: []
      - input: source('raw', 'override_spellings')
        format: csv
        rows: |
          spelling,normalized
          Vertigo,vertigo
          vertigo,vertigo
          Heat,heat
      - input: source('raw', 'override_rows')
        format: csv
        rows: |
          file_id,line,list_name,phrase,weight,replaces
          1,1,films,Vertigo,1,
          2,1,films,Vertigo,0,1
          2,2,films,Heat,,1
          3,1,Films,vertigo,1,1
          3,2,films,Heat,1,1
          4,1,films,Heat,1,
    expect:
      format: csv
      rows: |
        file_id,line,is_replaced,precedence
        1,1,true,1
        3,1,true,2
        3,2,true,3
        2,2,false,4
        2,1,false,5
        4,1,false,6

  - name: a_typed_none_withdraws_the_rows_before_it
    model: stg_overrides
    given:
      - {input: "source('raw', 'alias_override_rows')", rows: []}
      - {input: "source('raw', 'override_spellings')", rows: [{spelling: Up, normalized: up}]}
      - input: source('raw', 'override_rows')
        format: csv
        rows: |
          file_id,line,list_name,phrase,weight
          1,1,films,Up,1
          2,1,films,Up,
          2,1,songs,Up,
          2,2,songs,Up,0
    expect:
      format: csv
      rows: |
        list_name,weight,is_replaced
        films,1,true
        films,,false
        songs,,false
        songs,0,false
