"""The DuckDB file: building it with dbt, and reading its tables."""
