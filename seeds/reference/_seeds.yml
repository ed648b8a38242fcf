seeds:
  - name: character_folds
    description: Full-width, accented and other look-alike characters, as they are normalised. One row per character.
    config:
      column_types: {original: string, folded: string}
    columns:
      - name: original
        description: The character.
      - name: folded
        description: The text that replaces it.

  - name: normalization_rules
    description: The replacements that normalise text, in SQL and in Python alike. One row per step.
    config:
      column_types: {step: int, pattern: string, replacement: string, purpose: string}
    columns:
      - name: step
        description: The rule's place in the order, from 1.
      - name: pattern
        description: A regular expression. Every match is replaced.
      - name: replacement
        description: What replaces a match, with groups named as \1. Null deletes it.
      - name: purpose
        description: What the rule is for.

  - name: public_suffixes
    description: The Public Suffix List, whose date and licence are in NOTICE.md. One row per rule.
    config:
      column_types: {suffix: string, rule: string}
    columns:
      - name: suffix
        description: The rule's labels, without a leading `*.` or `!`.
      - name: rule
        description: "Its kind: `normal`, `wildcard` or `exception`."

  - name: spoken_spellings
    description: English spellings that are read aloud alike, such as 2, two and ii. One row per meaning and spelling.
    config:
      column_types: {meaning: string, spelling: string, kind: string}
    columns:
      - name: meaning
        description: What the spellings of one group have in common.
      - name: spelling
        description: One way to write it, normalised.
      - name: kind
        description: "The sort of spelling: `number`, `roman` or `abbreviation`."
