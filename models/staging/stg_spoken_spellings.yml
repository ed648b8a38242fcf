models:
  - name: stg_spoken_spellings
    description: English spellings that are read aloud alike, such as 2, two and ii. One row per meaning and spelling.
    columns:
      - name: meaning
        description: What the spellings of one group have in common.
      - name: spelling
        description: One way to write it, normalised.
      - name: kind
        description: "The sort of spelling: `number`, `roman` or `abbreviation`."
