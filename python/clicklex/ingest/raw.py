"""The schemas `raw` and `learned`, whose tables models/staging declares as dbt's sources."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import yaml
from duckdb import DuckDBPyConnection

from clicklex.ingest.versions import table_version
from clicklex.project import PROJECT_FOLDER

Record = dict[str, Any]

# Spelled as Spark spells them.
ARROW_TYPES = {
    "string": pa.string(),
    "int": pa.int32(),
    "bigint": pa.int64(),
    "double": pa.float64(),
    "boolean": pa.bool_(),
    "date": pa.date32(),
    "array<string>": pa.list_(pa.string()),
    "array<bigint>": pa.list_(pa.int64()),
    "array<double>": pa.list_(pa.float64()),
}


@cache
def declared(source: str) -> dict[str, Record]:
    """The tables of the source `raw` or `learned`, as its YAML file has them."""
    name = "_sources.yml" if source == "raw" else f"_{source}.yml"
    text = (PROJECT_FOLDER / "models" / "staging" / name).read_text("utf-8")
    [found] = yaml.load(text, yaml.CSafeLoader)["sources"]
    return {table["name"]: table for table in found["tables"]}


def meta(declaration: Record, key: str) -> Any:
    return declaration.get("config", {}).get("meta", {}).get(key)


def arrow_schema(table: str, source: str = "raw") -> pa.Schema:
    columns = declared(source)[table]["columns"]
    return pa.schema({column["name"]: ARROW_TYPES[column["data_type"]] for column in columns})


def shaped(schema: pa.Schema, columns: Mapping[str, Any], **constants: Any) -> pa.Table:
    """Columns in a schema's shape. One that is absent takes its constant, or else null."""
    size = len(next(iter(columns.values())))
    arrays = [
        columns[field.name]
        if field.name in columns
        else pa.repeat(pa.scalar(constants.get(field.name), field.type), size)
        for field in schema
    ]
    return pa.Table.from_arrays(arrays, schema=schema)


def quoted(*names: str) -> str:
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


class Raw:
    """The schema `raw` of an open database. Its connection finds the tables by their bare names."""

    def __init__(self, connection: DuckDBPyConnection, database: str, schema: str) -> None:
        self.connection, self.database, self.schema = connection, database, schema
        # Anywhere else it is a package, in a database that is another project's to manage.
        self.is_at_home = schema == "raw"
        query = "select path from duckdb_databases() where database_name = ?"
        [(path,)] = self.execute(query, database).fetchall()
        self.path = Path(path).absolute() if path else None
        self.folder = str(self.path.parent if self.path else Path.cwd())

    def exists(self) -> bool:
        query = "from duckdb_tables() where (database_name, schema_name, table_name) = (?, ?, ?)"
        return bool(self.records(query, self.database, self.schema, "memory"))

    def use(self) -> None:
        self.execute(f"use {quoted(self.database, self.schema)}")

    def in_schema(self, schema: str, table: str) -> str:
        """The full name of a table in any schema of this database."""
        return quoted(self.database, schema, table)

    def create(self) -> None:
        """Add the tables and columns that are missing. Nothing is ever taken away."""
        present: dict[tuple[str, str], set[str]] = {}
        for row in self.records("from duckdb_columns() where database_name = ?", self.database):
            present.setdefault((row["schema_name"], row["table_name"]), set()).add(
                row["column_name"]
            )
        for source, schema in (("raw", self.schema), ("learned", "learned")):
            self.execute(f"create schema if not exists {quoted(self.database, schema)}")
            for name, table in declared(source).items():
                relation, known = self.in_schema(schema, name), present.get((schema, name))
                missing = [
                    _definition(column)
                    for column in table["columns"]
                    if column["name"] not in (known or ())
                ]
                if known is None:
                    self.execute(f"create table {relation} ({', '.join(missing)})")
                else:
                    for definition in missing:
                        self.execute(f"alter table {relation} add column {definition}")
        self.use()

    def execute(self, sql: str, *parameters: object) -> DuckDBPyConnection:
        return self.connection.execute(sql, parameters)

    def records(self, sql: str, *parameters: object) -> list[Record]:
        result = self.execute(sql, *parameters)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def recall(self, name: str, default: Any = None) -> Any:
        """What `remember` last stored under a name."""
        found = self.execute("select value from memory where name = ?", name).fetchone()
        return json.loads(found[0]) if found else default

    def remember(self, name: str, value: Any) -> None:
        if json.dumps(value) != json.dumps(self.recall(name)):
            self.execute("delete from memory where name = ?", name)
            self.execute("insert into memory values (?, ?)", name, json.dumps(value))

    def replace(self, table: str, rows: pa.Table | Iterable[Record]) -> None:
        """Replace a table's rows, and mark it as changed unless they are the same as before."""
        if not isinstance(rows, pa.Table):
            rows = pa.Table.from_pylist(list(rows), arrow_schema(table))
        version = table_version(rows)
        if version != self.recall(f"version of {table}"):
            self.execute(f"delete from {table}")
            self.connection.register("new_rows", rows)
            self.execute(f"insert into {table} by name from new_rows")
            self.connection.unregister("new_rows")
            self.remember(f"version of {table}", version)
            self.mark_changed(table)

    def mark_changed(self, *tables: str) -> None:
        """Record that the models downstream of these tables have to be built again."""
        self.execute("insert into changes select unnest(?) except from changes", list(tables))

    def changed_under_tables(self) -> list[str]:
        """The changed sources that have a table downstream, and so need a dbt run."""
        changed = [row["source"] for row in self.records("from changes")]
        return [name for name in changed if not meta(declared("raw")[name], "is_read_by_views")]


def _definition(column: Record) -> str:
    kind: str = column["data_type"]
    if kind.startswith("array"):
        kind = kind.removeprefix("array<").removesuffix(">") + "[]"
    method = meta(column, "compression")
    return f"{quoted(column['name'])} {kind}" + (f" using compression {method}" if method else "")
