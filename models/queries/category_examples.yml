models:
  - name: category_examples
    description: >
      What a classifier learns categories from. One row per shareable query that has over half of its clicks in one
      category, and one per item whose title may be shared.
    columns:
      - name: origin
        description: "`query` or `title`."
      - name: text
        description: The normalised query, or the first 200 characters of the title.
      - name: category
        description: The category in lower case.
      - name: clicks
        description: The query's clicks, or the item's clicks from shareable queries.
      - name: category_rank
        description: The category's place by clicks, from 1.
      - name: rank_in_category
        description: >
          A title's place by clicks in its category, from 0 to 1, so that a limit keeps the same share of each.
          Null for a query.
