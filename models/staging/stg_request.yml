models:
  - name: stg_request
    description: The settings as asked for, before `settings` settles those left to `auto`. One row.
    columns:
      - name: fingerprint
        description: A hash of the settings and of the files' paths, sizes and times. Overrides are not in it.
      - name: is_sample
        description: Whether the simulated sample stands in for inputs.
      - name: min_clicks
        description: The clicks that a phrase needs for the paper's scores, or null for `auto`.
      - name: top_sites
        description: How many of the most clicked sites keep their names in the paper's scores.
      - name: background_queries
        description: The number of queries sampled for the background, or null for all of them.
      - name: site_level
        description: "`domain`, `host`, `path` or `category`, or null for `auto`."
      - name: split_sites
        description: Domains and hosts that are split by path whatever the site level.
      - name: min_shared_clicks
        description: The clicks that a query from a private log needs to leave the warehouse.
      - name: language
        description: The language of the word frequencies. Spoken forms need `en`.
      - name: walk
        description: "How pairs are mined: through a query's `top_url`, or by the `exact` sum over all its URLs."
      - name: min_similarity
        description: The similarity that a mined pair needs, or null for `auto`.
