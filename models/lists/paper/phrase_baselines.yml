models:
  - name: phrase_baselines
    description: >-
      The paper's three baselines, which need no clicks of the phrase. One row per normalised phrase of any
      list.
    columns:
      - name: normalized
        description: The normalised phrase, which spellings that read alike share.
      - name: word_count
        description: Its number of words.
      - name: char_count
        description: Its number of characters, spaces included.
      - name: lm_log_prob
        description: The natural logarithm of its probability under a Witten-Bell bigram model of the queries.

unit_tests:
  - name: the_language_model_backs_off_for_unseen_pairs_and_words
    model: phrase_baselines
    given:
      - input: ref('list_phrases')
        format: csv
        rows: |
          list_name,normalized
          films,heat
          teams,heat
          films,zardoz
      - input: ref('query_bigrams')
        format: csv
        rows: |
          previous_word,word,occurrences
          <s>,heat,1
          heat,</s>,1
      - input: ref('query_words')
        format: csv
        rows: |
          word,occurrences,distinct_followers,probability
          </s>,2,2,0.5
          heat,2,2,0.5
          the,8,1,0.5
    # heat: both steps are (1 + 2 * 0.5)/(2 + 2), so -2 ln 2. An unseen word has 1/(3 + 3 + 9 + 1), so zardoz
    # starts with (0 + 2/16)/(2 + 2) = 1/32 and ends with p(</s>) = 1/2, which makes -6 ln 2.
    expect:
      format: csv
      rows: |
        normalized,lm_log_prob
        heat,-1.3862943611198906
        zardoz,-4.1588830833596715

  - name: lengths_are_in_words_and_characters
    model: phrase_baselines
    given:
      - input: ref('list_phrases')
        rows:
          - {normalized: the dark knight}
          - {normalized: война}
          - {normalized: ""}
      - input: ref('query_bigrams')
        rows: []
      - input: ref('query_words')
        rows: []
    expect:
      rows:
        - {normalized: the dark knight, word_count: 3, char_count: 15}
        - {normalized: война, word_count: 1, char_count: 5}
        - {normalized: "", word_count: 0, char_count: 0}
