"""Open a warehouse, but only one whose last build finished."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from clicklex.errors import ClicklexError, FileError

DEFAULT_WAREHOUSE = Path("clicklex.duckdb")
FORMAT_VERSION = 2
NEWEST_BUILD = "select status, format_version from clicklex_builds order by sequence desc limit 1"
IN_USE = "is open in another program, such as a DuckDB shell or a build. Close that first."

Record = dict[str, Any]


class Warehouse:
    """An open warehouse. `connection` is DuckDB's own, for data frames and Arrow tables."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, schema: str = "main") -> None:
        self.connection, self.schema = connection, schema

    def records(self, sql: str, **parameters: object) -> list[Record]:
        """The rows of a query. Users' text goes in as `$name` parameters, so it stays text."""
        result = self.connection.execute(sql, parameters)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def list_named(self, name: str) -> str:
        """The list that a user means, in whatever letter case they typed it."""
        names: list[str] = [
            row["list_name"] for row in self.records("select list_name from lists order by 1")
        ]
        matches = [each for each in names if each.lower() == name.lower()]
        if not matches:
            known = f"The lists are: {', '.join(names[:50])}" if names else "The warehouse has none"
            raise ClicklexError(f"There is no list named {name!r}. {known}.")
        return matches[0]


@contextmanager
def open_warehouse(
    path: Path | str = DEFAULT_WAREHOUSE, write: bool = False
) -> Iterator[Warehouse]:
    """Open a finished warehouse. Only results in the schema `learned` call for `write`."""
    if not Path(path).exists():
        raise FileError(path, "no such warehouse. Run `clicklex build`, or name one with --db.")
    with connect(Path(path), write) as connection:
        schema = _chosen_schema(path, built_schemas(connection))
        if not (schema and (newest := _use(connection, schema).execute(NEWEST_BUILD).fetchall())):
            raise FileError(path, "holds no clicklex tables. Run `clicklex build`.")
        [(status, format_version)] = newest
        if format_version > FORMAT_VERSION:
            raise FileError(path, "was written by a newer clicklex. Upgrade to use it.")
        if status != "complete":
            remedy = "Run `clicklex build`." if schema == "main" else "Run all of clicklex in dbt."
            raise FileError(path, f"its last build replaced only some tables. {remedy}")
        try:
            yield Warehouse(connection, schema)
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            if format_version == FORMAT_VERSION:
                raise
            cause = "is from an older clicklex and lacks a table for this. Run `clicklex build`."
            raise FileError(path, cause) from error


def built_schemas(connection: duckdb.DuckDBPyConnection) -> list[str]:
    """The schemas that hold clicklex's tables. As a dbt package it may have been given any."""
    query = (
        "select schema_name from duckdb_tables() where table_name = 'clicklex_builds' order by 1"
    )
    return [name for (name,) in connection.execute(query).fetchall()]


def _chosen_schema(path: Path | str, schemas: list[str]) -> str | None:
    named = os.environ.get("CLICKLEX_SCHEMA")
    if named in schemas:
        return named
    if schemas and (named or len(schemas) > 1):
        cause = (
            f"has clicklex's tables in {', '.join(schemas)}. Set CLICKLEX_SCHEMA to one of them."
        )
        raise FileError(path, cause)
    return schemas[0] if schemas else None


def _use(connection: duckdb.DuckDBPyConnection, schema: str) -> duckdb.DuckDBPyConnection:
    if schema != "main":
        [(database,)] = connection.execute("select current_database()").fetchall()
        quoted = ['"' + name.replace('"', '""') + '"' for name in (database, schema)]
        connection.execute(f"use {'.'.join(quoted)}")
    return connection


def connect(path: Path, write: bool) -> duckdb.DuckDBPyConnection:
    """Connect to a DuckDB file, or say plainly why that cannot be done."""
    try:
        # The prefix stops DuckDB from taking a CSV or SQLite file for a database.
        return duckdb.connect(f"duckdb:{path.absolute()}", read_only=not write)
    except duckdb.Error as error:
        if "lock" in str(error).replace(str(path.absolute()), ""):
            cause = IN_USE
        else:
            cause = f"cannot be opened as a warehouse ({str(error).splitlines()[0]})"
        raise FileError(path, cause) from error
