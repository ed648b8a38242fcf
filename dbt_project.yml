name: clicklex
version: "0.2.0"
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

# Under any profile but its own, this is a package. It then keeps to a schema of its own, and leaves
# out its tests and exposures: dbt would aim them at the installing project's models of like names.
models:
  clicklex:
    +materialized: cached_table
    +schema: &schema "{{ (none if target.profile_name == 'clicklex' else 'clicklex') | as_native }}"
    +persist_docs:
      relation: true
      columns: "{{ (target.type == 'duckdb') | as_bool }}"

data_tests:
  clicklex: &at_home
    +enabled: "{{ (target.profile_name == 'clicklex') | as_bool }}"

unit_tests:
  clicklex: *at_home

exposures:
  clicklex: *at_home

seeds:
  clicklex:
    +schema: *schema
    # The sample is read like any user's files, so that none of it lingers beside their data.
    sample:
      +enabled: false
    reference:
      # dbt-spark cannot load the quotes in these. No model needs them loaded.
      character_folds: &on_duckdb
        +enabled: "{{ (target.type == 'duckdb') | as_bool }}"
      normalization_rules: *on_duckdb
