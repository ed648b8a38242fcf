models:
  - name: unlabelled_names
    description: >-
      Listed names that a tagged utterance leaves outside every slot, which teaches a tagger to miss them. One row per
      occurrence.
    columns:
      - {name: list_name, description: The entity list.}
      - {name: phrase, description: The entry as the list spells it.}
      - {name: text, description: The utterance.}
      - {name: file, description: The utterance's file.}
      - {name: line, description: Its line there.}
      - {name: rank, description: "From 1, the likeliest mistakes first."}
