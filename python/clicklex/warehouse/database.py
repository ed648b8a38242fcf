"""Read a warehouse's tables, but only if its last build finished."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import duckdb

from clicklex.errors import ClicklexError, FileError
from clicklex.project import FORMAT_VERSION

DEFAULT_WAREHOUSE = Path("clicklex.duckdb")
NEWEST_BUILD = (
    "select status, format_version from {}.clicklex_builds order by sequence desc limit 1"
)
IN_USE = "is open in another program, such as a DuckDB shell or a build. Close that first."
# Results, intermediate models, and what Python wrote. A dbt package has the first two in one.
SEARCHED_SCHEMAS = ("{}", "{}_steps", "learned")

LOG = logging.getLogger("clicklex")

Record = dict[str, Any]
Options = ParamSpec("Options")
Result = TypeVar("Result")
Opened = TypeVar("Opened", bound="Database")


class Database:
    """A warehouse's tables. The file is open, and so locked, only inside `connected`.

    `on_step` is called with progress messages.
    """

    schema: str
    format_version: int

    def __init__(
        self, path: str | os.PathLike[str], on_step: Callable[[str], None] = LOG.info
    ) -> None:
        self.path, self.on_step = Path(path).expanduser().absolute(), on_step
        self._connection: duckdb.DuckDBPyConnection | None = None
        self._is_writing = False

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.path)!r})"

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        """DuckDB's connection, for Arrow tables and for work of several statements."""
        if self._connection is None:
            raise ClicklexError("The warehouse is closed. Use `with warehouse.connected():`.")
        return self._connection

    @contextmanager
    def connected(self, write: bool = False) -> Iterator[Self]:
        """Hold the file open. Blocks may nest. `write` is only for the schema `learned`."""
        if self._connection and (self._is_writing or not write):
            yield self
            return
        with self.released():
            self._open(write)
            try:
                yield self
            finally:
                self._close()

    @contextmanager
    def released(self) -> Iterator[None]:
        """Close the file during the block, and reopen it afterwards if it was open."""
        was_open, was_writing = bool(self._connection), self._is_writing
        self._close()
        try:
            yield
        finally:
            if was_open:
                self._open(was_writing)

    def records(self, sql: str, **parameters: object) -> list[Record]:
        """The rows of a query. Users' text goes in as `$name` parameters, so it stays text."""
        with self.connected():
            return as_records(self.connection.execute(sql, parameters))

    def list_named(self, name: str) -> str:
        """A list's stored name, from its name in any letter case."""
        names: list[str] = [
            row["list_name"] for row in self.records("select list_name from list_cuts order by 1")
        ]
        matches = [each for each in names if each.lower() == name.lower()]
        if not matches:
            known = f"The lists are: {', '.join(names[:50])}" if names else "The warehouse has none"
            raise ClicklexError(f"There is no list named {name!r}. {known}.")
        return matches[0]

    @property
    def is_sample(self) -> bool:
        """Whether this is the simulated sample."""
        return bool(self.records("select 1 from settings where is_sample"))

    def _open(self, write: bool) -> None:
        if not self.path.exists():
            cause = "no such warehouse. Run `clicklex build`, or name one with --db."
            raise FileError(self.path, cause)
        self._connection, self._is_writing = connect(self.path, write), write
        try:
            self._find_tables()
        except BaseException:
            self._close()
            raise

    def _close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _find_tables(self) -> None:
        connection, path = self.connection, self.path
        schema = _chosen_schema(path, built_schemas(connection))
        [(catalog, present)] = connection.execute(
            "select current_database(), list(schema_name) from duckdb_schemas()"
            " where database_name = current_database()"
        ).fetchall()
        stored = _quoted(catalog, schema or "")
        if not (schema and (newest := connection.execute(NEWEST_BUILD.format(stored)).fetchall())):
            raise FileError(path, "holds no clicklex tables. Run `clicklex build`.")
        [(status, self.format_version)] = newest
        if self.format_version > FORMAT_VERSION:
            raise FileError(path, "was written by a newer clicklex. Upgrade to use it.")
        if status != "complete":
            remedy = "Run `clicklex build`." if schema == "main" else "Run all of clicklex in dbt."
            raise FileError(path, f"its last build replaced only some tables. {remedy}")

        self.schema = schema
        names = [each.format(schema) for each in SEARCHED_SCHEMAS]
        searched = ",".join(_quoted(catalog, name) for name in names if name in present)
        connection.execute("set search_path = '{}'".format(searched.replace("'", "''")))
        if self.format_version < FORMAT_VERSION:
            from clicklex.warehouse.older_formats import give_current_shape

            give_current_shape(connection, stored, self.format_version)


def connected(
    function: Callable[Concatenate[Opened, Options], Result],
) -> Callable[Concatenate[Opened, Options], Result]:
    """Decorate a function of a warehouse, to keep the file open while it runs."""

    @wraps(function)
    def held(warehouse: Opened, /, *args: Options.args, **kwargs: Options.kwargs) -> Result:
        with warehouse.connected():
            return function(warehouse, *args, **kwargs)

    return held


def as_records(rows: duckdb.DuckDBPyConnection | duckdb.DuckDBPyRelation) -> list[Record]:
    """A query's result, with no need of pandas."""
    names = [column[0] for column in rows.description]
    return [dict(zip(names, row, strict=True)) for row in rows.fetchall()]


def _quoted(*names: str) -> str:
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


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


def connect(path: Path, write: bool) -> duckdb.DuckDBPyConnection:
    """Connect to a DuckDB file, or say plainly why that cannot be done."""
    try:
        # The prefix stops DuckDB from taking a CSV or SQLite file for a database.
        return duckdb.connect(f"duckdb:{path.absolute()}", read_only=not write)
    except duckdb.Error as error:
        # The second is what DuckDB says when this very process has the file open another way.
        if re.search("lock|different configuration", str(error).replace(str(path.absolute()), "")):
            cause = IN_USE
        else:
            cause = f"cannot be opened as a warehouse ({str(error).splitlines()[0]})"
        raise FileError(path, cause) from error
