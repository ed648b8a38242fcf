models:
  - name: threshold_curves
    description: >
      How well each score finds a list's labelled names by lookup, when phrases below a threshold are
      dropped. Of kept matches that overlap, the leftmost and then the longest is found, and it is
      correct if it is exactly a name. One row per list that has a slot, score and threshold.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, score_name, threshold]}
    columns:
      - {name: list_name, description: The entity list., data_tests: [not_null]}
      - name: score_name
        description: >
          A column of phrase_scores; `lm_surprise`, which is `-lm_log_prob`; or `unweighted`, which is 1
          for every phrase.
        data_tests:
          - accepted_values:
              arguments:
                values:
                  [unweighted, word_count, char_count, lm_surprise, diff_ratio, log_diff_ratio, specificity, weight]
      - name: threshold
        description: Phrases that score this or more, to 9 decimals, are kept. One with no score never is.
        data_tests: [not_null]
      - {name: found_count, description: The matches that are found.}
      - {name: correct_count, description: Those of them that are labelled with one of the list's slots.}
      - {name: name_count, description: "The labelled names of the list's slots, in the list or not."}
      - {name: precision, description: "`correct_count` over `found_count`.", data_tests: [probability]}
      - {name: recall, description: "`correct_count` over `name_count`.", data_tests: [probability]}
      - {name: f1, description: The harmonic mean of precision and recall., data_tests: [probability]}
      - {name: coverage, description: The share of the names that the list holds., data_tests: [probability]}

unit_tests:
  - name: a_short_match_is_found_until_a_longer_one_hides_it
    model: threshold_curves
    given:
      - input: ref('utterances')
        rows: [{utterance_id: 1, is_tagged: true}, {utterance_id: 2, is_tagged: false}]
      - input: ref('utterance_slots')
        rows: [{slot: title}, {slot: title}, {slot: genre}]
      - input: ref('list_slots')
        rows: [{list_name: films, slot: title, is_chosen: true}, {list_name: films, slot: genre, is_chosen: false}]
      - input: ref('phrase_scores')
        rows:
          - {list_name: films, normalized: batman, weight: 0.75}
          - {list_name: films, normalized: batman begins, weight: 0.5}
          - {list_name: films, normalized: comedy, weight: 0.25}
      - input: ref('utterance_matches')
        format: csv
        rows: |
          utterance_id,list_name,normalized,first_word,word_count,slot
          1,films,batman,1,1,
          1,films,batman begins,1,2,title
          1,films,comedy,3,1,genre
          2,films,batman,1,1,
    expect:  # One of the two titles is not in the list.
      format: csv
      rows: |
        score_name,threshold,found_count,correct_count,precision,recall,coverage
        weight,0.75,1,0,0.0,0.0,0.5
        weight,0.5,1,1,1.0,0.5,0.5
        weight,0.25,2,1,0.5,0.5,0.5
        unweighted,1.0,2,1,0.5,0.5,0.5
