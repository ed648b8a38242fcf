models:
  - name: ranked_names
    description: >-
      The names through which a model resolves a value to an entry. One row per list, or group of lists, and name:
      that of an entry of weight above 0, or a shareable alias.
    columns:
      - {name: list_name, description: The entity list.}
      - {name: name, description: "The normalised entry, or the alias."}
      - {name: kind, description: "`name` for the entry itself, or else the kind of alias."}
      - {name: phrase, description: The entry as the list spells it.}
      - {name: id, description: "The entry's id, if it has one."}
      - {name: normalized, description: The normalised entry.}
      - {name: rank, description: "From 1 in each list or group. Of two names that fit a value equally well, the lower wins."}

unit_tests:
  - name: entries_come_before_aliases_and_labels_before_popularity
    model: ranked_names
    given:
      - input: ref('phrase_weights')
        format: csv
        rows: |
          list_name,phrase,normalized,weight,popularity
          films,Heat,heat,0.9,1
          films,Up,up,0.9,5
          films,Her,her,0.9,9
          films,It,it,0,99
          books,Her,her,0.9,2
      - input: ref('phrase_aliases')
        rows:
          - {list_name: films, phrase: Heat, alias: heet, kind: misspelling, confidence: 1, is_shareable: true}
          - {list_name: films, phrase: Up, alias: private, kind: other, confidence: 1, is_shareable: false}
      - input: ref('utterance_matches')
        rows: [{list_name: films, normalized: heat, slot: film}, {list_name: films, normalized: up, slot: way}]
      - input: ref('list_groups')
        rows: [{list_name: films, group_name: title}, {list_name: books, group_name: title}]
      - input: ref('list_slots')
        rows: [{list_name: films, slot: film, is_chosen: true}, {list_name: films, slot: way, is_chosen: false}]
    expect:
      format: csv
      rows: |
        list_name,name,rank
        films,heat,1
        films,her,2
        films,up,3
        films,heet,5
