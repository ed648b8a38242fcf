models:
  - name: stock_phrases
    description: Words and phrases that English requests use whatever they are about. One row per phrase.
    columns:
      - name: phrase
        description: The normalised word or phrase.
        data_tests: [unique]
      - name: kind
        description: >-
          `salient` for a default salient phrase, `opening` for a word that opens a request, `question` for one
          that also says what is wanted, such as "when", and `function` for any other word that says nothing.
