"""Run the SQL in sql/. What it counts depends on an alignment or a fold, so it is no dbt model."""

from collections.abc import Mapping
from importlib.resources import files

import duckdb
import pyarrow as pa


def run_sql(name: str, tables: Mapping[str, pa.Table], **parameters: object) -> pa.Table:
    """The result of one file, over tables in memory."""
    sql = files(__package__).joinpath("sql", f"{name}.sql").read_text(encoding="utf-8")
    # With no folder to spill to, no query is written to disk.
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        for table_name, table in tables.items():
            connection.register(table_name, table)
        return connection.sql(sql, params=parameters).to_arrow_table()
