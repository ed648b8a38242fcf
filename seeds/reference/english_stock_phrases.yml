seeds:
  - name: english_stock_phrases
    description: Words and phrases that English requests use whatever they are about. One row per phrase.
    config:
      column_types: {phrase: string, kind: string}
    columns:
      - name: phrase
        description: The normalised word or phrase.
      - name: kind
        description: "`salient`, `opening`, `question` or `function`, as in the table stock_phrases."
