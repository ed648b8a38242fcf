models:
  - name: list_slots
    description: >
      Which slots of the labelled utterances hold each list's names. One row per list and slot that
      share a phrase. `--slot LIST=SLOT` overrules the choice in training and evaluation.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, slot]}
    columns:
      - {name: list_name, description: The entity list., data_tests: [not_null]}
      - {name: slot, description: The slot., data_tests: [not_null]}
      - {name: shared_count, description: The list's distinct phrases that are labelled with the slot.}
      - {name: value_count, description: The slot's distinct values.}
      - {name: name_count, description: The slot's labelled uses.}
      - name: coverage
        description: The share of those uses that the list holds. No threshold can give more recall.
        data_tests: [probability]
      - name: overlap
        description: >
          Dice's coefficient of the slot's values and the list's phrases that occur in tagged utterances.
        data_tests: [probability]
      - name: is_chosen
        description: >
          Whether the slot is the list's. It is if the two have one name. It also is if they share 3
          phrases or more, and those give an overlap of 0.15 or are half of the slot's values, and no
          other slot overlaps the list more than twice as much.
        data_tests: [not_null]

unit_tests:
  - name: slots_are_chosen_by_distinct_phrases_or_by_name
    model: list_slots
    given:
      - input: ref('utterances')
        rows: [{utterance_id: 1, is_tagged: true}, {utterance_id: 2, is_tagged: false}]
      - input: ref('utterance_slots')
        format: csv
        rows: |
          slot,normalized
          title,heat
          title,fargo
          title,jaws
          title,unlisted
          genre,comedy
          genre,comedy
          genre,comedy
          genre,comedy
          city,fargo
      - input: ref('utterance_matches')
        format: csv
        rows: |
          utterance_id,list_name,normalized,slot
          1,films,heat,title
          1,films,fargo,title
          1,films,jaws,title
          1,films,comedy,genre
          1,films,comedy,genre
          1,films,comedy,genre
          1,films,comedy,genre
          2,films,up,
          1,City,fargo,city
    expect:  # Four films occur in tagged utterances, so titles overlap by 2 * 3 / (4 + 4).
      rows:
        - {list_name: films, slot: title, shared_count: 3, coverage: 0.75, overlap: 0.75, is_chosen: true}
        - {list_name: films, slot: genre, shared_count: 1, coverage: 1.0, overlap: 0.4, is_chosen: false}
        - {list_name: City, slot: city, shared_count: 1, coverage: 1.0, overlap: 1.0, is_chosen: true}
