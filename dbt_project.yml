name: clicklex
version: "0.1.0"
profile: clicklex
require-dbt-version: [">=1.11.0", "<1.12.0"]

# Inputs and settings are vars, and the warehouse remembers them from run to run:
#   dbt run --vars '{clicks: search-logs/, lists: [films.txt, cities.csv], min_clicks: 5}'
# docs/inputs.md lists them all.

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true

on-run-start:
  - "{{ clicklex.start_build() }}"
on-run-end:
  - "{{ clicklex.finish_build(results) }}"

models:
  clicklex:
    +materialized: cached_table
    +persist_docs: {relation: true, columns: true}

seeds:
  clicklex:
    # The sample is read like any user's files, so that none of it lingers beside their data.
    sample:
      +enabled: false
