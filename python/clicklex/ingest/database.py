"""The warehouse file: private to its owner, readable by older DuckDBs, never somebody else's."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from clicklex.errors import ClicklexError
from clicklex.ingest.raw import Raw
from clicklex.project import FORMAT_VERSION

# The oldest with Zstandard and today's lambdas. DuckDB 1.4 opens it, and so do BI drivers.
STORAGE_VERSION = "v1.3.0"
OWNER_ONLY = 0o077
EVERYTHING = """
    select table_schema as schema_name, table_name as name
    from information_schema.tables where table_catalog = $1
    union all
    select schema_name, function_name from duckdb_functions()
    where not internal and database_name = $1
    order by all
"""


@contextmanager
def privately() -> Iterator[None]:
    """Files that are made meanwhile are their owner's alone: DuckDB has no setting for that."""
    before = os.umask(OWNER_ONLY)
    try:
        yield
    finally:
        os.umask(before)


def create_file(path: Path) -> None:
    """Make an empty warehouse, unless the file is there. It keeps its storage version for good."""
    if not path.exists() and path.parent.is_dir():
        config = {"storage_compatibility_version": STORAGE_VERSION}
        with privately():
            duckdb.connect(f"duckdb:{path.absolute()}", config=dict(config)).close()


def prepare(raw: Raw, is_shared: bool) -> None:
    """Make the tables, unless the database is somebody else's. It may hold its `clicks_table`."""
    tables = raw.records("from duckdb_tables() where database_name = ?", raw.database)
    records = [table["schema_name"] for table in tables if table["table_name"] == "clicklex_builds"]
    for schema in records:
        [(version,)] = raw.execute(
            f"select max(format_version) from {raw.in_schema(schema, 'clicklex_builds')}"
        ).fetchall()
        if (version or 0) > FORMAT_VERSION:
            raise ClicklexError("The warehouse was written by a newer clicklex. Upgrade to use it.")
    if raw.is_at_home and records and "main" not in records:
        cause = f"has clicklex as a dbt package, in {records[0]}. Run dbt in that project."
        raise ClicklexError(f"The database {cause}")
    if not raw.exists():
        _refuse_foreign_tables(raw, is_shared, is_older_format=bool(records))
    raw.connection.begin()
    raw.create()
    raw.connection.commit()
    if raw.is_at_home and raw.path:
        # We hold the lock, so any spill files were left by a killed build.
        for leftover in Path(f"{raw.path}.tmp").glob("duckdb_temp_*"):
            leftover.unlink()
        for leftover in raw.path.parent.glob(f"{raw.path.name}.copy-*"):
            shutil.rmtree(leftover)


def _refuse_foreign_tables(raw: Raw, is_shared: bool, is_older_format: bool) -> None:
    ours = {raw.schema} if is_older_format or not raw.is_at_home else {"raw", "learned"}
    is_all_ours = raw.is_at_home and not (is_shared or is_older_format)
    for schema, name in raw.execute(EVERYTHING, raw.database).fetchall():
        is_function = (schema, name.lower()) in [("main", "normalize"), ("main", "lookup_curves")]
        if is_all_ours or schema.lower() in ours or (is_function and "learned" in ours):
            raise ClicklexError(
                f"The database holds tables that clicklex did not make, such as {schema}.{name}."
                " Name a new file for the warehouse."
            )
