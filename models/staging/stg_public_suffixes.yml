models:
  - name: stg_public_suffixes
    description: The Public Suffix List, from which a host's domain is found. One row per rule.
    columns:
      - name: suffix
        description: The rule's labels, without a leading `*.` or `!`.
      - name: rule
        description: "Its kind: `normal`, `wildcard` or `exception`."
