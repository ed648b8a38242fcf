clicklex:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # Attached under a fixed name, so that the file may be called anything.
      path: ":memory:"
      database: warehouse
      attach:
        - path: "{{ env_var('CLICKLEX_DB', 'clicklex.duckdb') }}"
          alias: warehouse
          type: duckdb
      config_options:
        autoinstall_known_extensions: false
        preserve_insertion_order: false
        temp_directory: "{{ env_var('CLICKLEX_DB', 'clicklex.duckdb') }}.tmp"
      module_paths: [python]
      plugins:
        - module: clicklex.inputs.plugin
      # DuckDB uses every core for one query. A second thread hides dbt's own work behind it.
      threads: 2
