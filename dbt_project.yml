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
  - "{{ clicklex.start_run() }}"
on-run-end:
  - "{{ clicklex.end_run(results) }}"

# The ingest step loads seeds/, so that `dbt run` needs no `dbt seed` and the sample never lingers.
seed-paths: []

# Results are in the target's schema, and the steps between them in one of their own. Under any
# profile but its own this is a package, and keeps them all to the schema `clicklex`.
models:
  clicklex:
    +materialized: table
    +schema: &results "{{ (none if target.profile_name == 'clicklex' else 'clicklex') | as_native }}"
    +persist_docs: &comments
      relation: true
      columns: "{{ (target.type == 'duckdb') | as_bool }}"

    log_notices: &step
      +schema: "{{ 'steps' if target.profile_name == 'clicklex' else 'clicklex' }}"
      # Writing them would add a fifth to a small build. `dbt docs` has them all.
      +persist_docs: {relation: false, columns: false}
    list_notices: *step
    outlier_notices: *step
    staging:
      <<: *step
      # All that follows from the overrides is a view, so that a change to them takes effect with no dbt run.
      # A copy of Spark's results may lack the sources, so there these are tables.
      stg_overrides: &live
        +materialized: "{{ 'view' if target.type == 'duckdb' and not env_var('CLICKLEX_FOR_COPY', '') else 'table' }}"
      stg_files: *live
      input_row_counts:
        <<: [*live, &result {+schema: *results, +persist_docs: *comments}]
      rejected_rows: &live_result {<<: [*live, *result]}
      stg_log_settings: {+materialized: view}
      stg_catalog_attributes: {+materialized: view}
      logs:
        # On DuckDB, these read only the logs that are new: see macros/logs/merging.sql.
        query_spellings: &adds_up_over_logs
          +materialized: "{{ 'incremental' if target.type == 'duckdb' else 'table' }}"
          +incremental_strategy: merge
          +on_schema_change: sync_all_columns
          +pre-hook: "{{ clicklex.start_again_if_logs_changed() }}"
          +post-hook: "{{ clicklex.record_merged_logs() }}"
        log_row_counts: *adds_up_over_logs
    clicks:
      <<: *step
      query_url_clicks: {<<: [*adds_up_over_logs, *result]}
      query_site_clicks:
        <<: [*adds_up_over_logs, *result]
        +meta: {restarts_with: [site_rules, page_sites]}
      query_dates: *adds_up_over_logs
      queries: *result
      background_distribution: *result
      query_bigrams: {<<: [*adds_up_over_logs, *result]}
      query_words: *result
      settings: *result
    lists:
      <<: *step
      lists: *result
      list_cuts: *result
      phrase_weights: *result
      phrase_trends: *live_result
      overrides: *live
      phrase_scores: *result
      phrase_evidence: {<<: *result, +materialized: view}
      aliases:
        phrase_aliases: *result
      items:
        catalog_items: *result
        list_attributes: *result
        phrase_agreements: *result
      combiner:
        combiner_checks: *result
      paper:
        site_distributions: *result
        site_ratios: *result
      suggestions:
        list_suggestions: *live_result
    utterances:
      list_groups: *step
      ranked_names: *step
    # These span the whole log and no table needs them, so they are views. Spark would plan a
    # view anew for each reference to it, and runs out of memory unless the steps are stored.
    queries:
      <<: *step
      +materialized: "{{ 'view' if target.type == 'duckdb' else 'table' }}"
      query_entities: {<<: *result, +materialized: view}
      query_categories: {<<: *result, +materialized: view}
    notices: *live
    changes:
      +materialized: view
      build_facts: *step
    rewriting:
      <<: *step
      translation_pairs: *result
      query_site_probabilities: *result
      mining:
        query_pairs: *result

# As a package it leaves these out: dbt would aim them at the installing project's models of like names.
data_tests:
  clicklex: &at_home
    +enabled: "{{ (target.profile_name == 'clicklex') | as_bool }}"

unit_tests:
  clicklex: *at_home

exposures:
  clicklex: *at_home
