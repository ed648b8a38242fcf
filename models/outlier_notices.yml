models:
  - name: outlier_notices
    description: The part of `notices` that is about a URL with suspiciously many clicks. One row per message.
    columns:
      - {name: notice, description: "The message, as it is printed."}
      - {name: list_name, description: "The list of the entry that those clicks decide, or null."}
      - {name: normalized, description: "That entry. An override or a combiner makes the message needless."}
