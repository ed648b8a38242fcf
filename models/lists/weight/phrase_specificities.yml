models:
  - name: phrase_specificities
    description: >-
      Step 1 of `weight`: what a phrase's words show by themselves. One row per list and normalised phrase
      that is not empty.
    columns:
      - name: list_name
        description: The entity list.
      - name: normalized
        description: The normalised phrase, which spellings that read alike share.
      - name: specificity
        description: "From 0 to 1: how unlikely the phrase's words are to meet by chance."

unit_tests:
  - name: rare_words_and_more_of_them_are_more_specific
    model: phrase_specificities
    given:
      - input: ref('phrase_forms')
        format: csv
        rows: |
          normalized,form
          heat 1995,heat 1995
          heat 1995,heat
          class 1984,class 1984
          zardoz 2,zardoz 2
      - input: ref('stg_word_frequencies')
        format: csv
        rows: |
          word,zipf
          heat,5.5
          class,5.5
          0000,5.5
          2,4.0
    # Specificity is 1/(1 + (7/surprise)^4). The form "heat" has a surprise of 3.5, which gives 1/17. "class
    # 1984" has 3.5 + 3.5, so 1/2. An unknown word has 9, so "zardoz 2" has 9 + 5, and 16/17.
    expect:
      format: csv
      rows: |
        normalized,specificity
        heat 1995,0.058823529411764705
        class 1984,0.5
        zardoz 2,0.9411764705882353
