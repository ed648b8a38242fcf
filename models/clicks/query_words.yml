models:
  - name: query_words
    description: The unigram level of the query language model. One row per word of the queries, and one for `</s>`.
    columns:
      - name: word
        description: The word. The row of `</s>`, the end of a query, also holds the counts of `<s>`, its start.
      - name: occurrences
        description: How often it occurs, with each distinct query counted once.
      - name: distinct_followers
        description: How many different words follow it, for Witten-Bell smoothing.
      - name: probability
        description: Its add-one probability. One share is set aside for all unseen words.

unit_tests:
  - name: add_one_smoothing_leaves_a_share_for_unseen_words
    model: query_words
    given:
      - input: ref('query_bigrams')
        format: csv
        rows: |
          previous_word,word,occurrences
          <s>,heat,1
          <s>,fargo,1
          heat,</s>,1
          fargo,</s>,1
    # Four occurrences, one more for each of three words, and one for the unseen: 3/8, 2/8 and 2/8.
    expect:
      format: csv
      rows: |
        word,occurrences,distinct_followers,probability
        </s>,2,2,0.375
        heat,1,1,0.25
        fargo,1,1,0.25
