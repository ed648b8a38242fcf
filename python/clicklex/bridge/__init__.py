"""What the macros ask of Python while dbt runs, on DuckDB and on Spark."""
