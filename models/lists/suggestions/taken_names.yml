models:
  - name: taken_names
    description: >-
      What is never suggested: entries, also without a leading "the", and their aliases.
      One row per list and name. Not stored.
    columns:
      - name: list_name
        description: The entity list.
      - name: name
        description: The normalised name.
