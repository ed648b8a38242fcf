models:
  - name: list_suggestions
    description: >-
      Queries that behave like members of a list and are missing from it. One row per list and query. All may
      leave the warehouse.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, phrase]}
    columns:
      - name: list_name
        description: The entity list.
      - name: phrase
        description: "The suggested entry: a normalised query."
      - name: clicks
        description: The query's clicks on all sites.
      - name: weight
        description: "From 0.5 to 1: the weight that its clicks give it, from even odds."
        data_tests: [probability]

unit_tests:
  - name: entries_overrides_and_framed_names_are_not_suggested
    model: list_suggestions
    given:
      - input: ref('query_weights')
        format: csv
        rows: |
          list_name,query
          films,fargo
          films,the matrix
          films,matrix
          films,hotel
          films,cast of alien
          films,alien trailer
          films,trailer
          books,the matrix
          books,alien trailer
      - input: ref('phrase_forms')
        rows: [{list_name: films, form: the matrix}]
      - input: ref('overrides')
        rows: [{list_name: films, normalized: hotel}]
      - input: ref('member_frames')
        rows:
          - {list_name: films, words_before: cast of, words_after: ""}
          - {list_name: films, words_before: "", words_after: trailer}
    # "trailer" alone has no name in the frame. What is settled for films is not for books.
    expect:
      format: csv
      rows: |
        list_name,phrase
        films,fargo
        films,trailer
        books,the matrix
        books,alien trailer
