"""Show a warehouse of an older format in the current shape, without writing to it.

This is the only code that knows what older formats lack. Temporary views come first in the search
path, so they stand in for the stored tables under any name that has no schema.
"""

from pathlib import Path
from string import Template

import duckdb

FILES = {1: ("format_1", "formats_1_and_2"), 2: ("format_2", "formats_1_and_2")}
LEARNED = {
    "combiner_slots": "list_name text, slot text",
    "list_thresholds": "list_name text, threshold double",
    "list_evaluations": (
        "list_name text, score_name text, threshold double, precision double, recall double,"
        " f1 double, coverage double, name_count bigint, tested_on text"
    ),
    "list_curves": (
        "list_name text, score_name text, threshold double, precision double, recall double,"
        " f1 double"
    ),
}


def give_current_shape(connection: duckdb.DuckDBPyConnection, stored: str, version: int) -> None:
    """Make the views. `stored` is the quoted schema of the warehouse's own tables."""
    # Older formats created these tables only when a command first wrote to them.
    query = "select table_name from duckdb_tables() where schema_name = 'learned'"
    for name in LEARNED.keys() - {name for (name,) in connection.execute(query).fetchall()}:
        connection.execute(f"create temporary table {name} ({LEARNED[name]}, fingerprint text)")
    for name in FILES[version]:
        text = Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")
        connection.execute(Template(text).substitute(stored=stored))
