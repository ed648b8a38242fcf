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
        - module: clicklex.ingest.plugin
          config: {attached: warehouse}
      # DuckDB uses every core for one query. A second thread hides dbt's own work behind it.
      threads: 2

    # A Spark on this machine, with all its files in a folder beside the warehouse file.
    # docs/scale.md has the profile for a cluster.
    spark:
      type: spark
      method: session
      host: localhost
      schema: main
      threads: 3
      server_side_parameters:
        spark.driver.memory: "{{ env_var('CLICKLEX_SPARK_MEMORY', '4g') }}"
        spark.sql.warehouse.dir: "{{ env_var('CLICKLEX_DB', 'clicklex.duckdb') }}.spark/tables"
        spark.local.dir: "{{ env_var('CLICKLEX_DB', 'clicklex.duckdb') }}.spark/scratch"
        spark.hadoop.javax.jdo.option.ConnectionURL: >-
          jdbc:derby:;databaseName={{ env_var('CLICKLEX_DB', 'clicklex.duckdb') }}.spark/metastore;create=true
        spark.driver.extraJavaOptions: -Dderby.stream.error.method=java.io.OutputStream.nullOutputStream
        # Nobody else on the network is to see the queries.
        spark.driver.host: 127.0.0.1
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: "OFF"
