"""Small helpers on a warehouse: its lists and inputs, data frames in SQL, the schema `learned`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from clicklex.project import FORMAT_VERSION
from clicklex.warehouse.database import Database

if TYPE_CHECKING:
    import pandas as pd

LEARNED_BY_LIST = [
    *("combiners", "combiner_steps", "combiner_labels", "combiner_slots", "combiner_scores"),
    *("list_thresholds", "list_evaluations", "list_curves"),
]


def list_names(warehouse: Database) -> list[str]:
    return [row["list_name"] for row in warehouse.records("select list_name from lists order by 1")]


def input_files(warehouse: Database) -> list[Path]:
    """The files that the warehouse was built from."""
    return [Path(row["file"]) for row in warehouse.records("select file from stg_files")]


@contextmanager
def registered(warehouse: Database, **frames: pd.DataFrame) -> Iterator[None]:
    """Let queries read data frames under these names."""
    for name, frame in frames.items():
        warehouse.connection.register(name, frame)
    try:
        yield
    finally:
        for name in frames:
            warehouse.connection.unregister(name)


@contextmanager
def transaction(warehouse: Database) -> Iterator[None]:
    """Open the file for writing. It changes only if the whole block goes well."""
    with warehouse.connected(write=True):
        warehouse.connection.begin()
        try:
            yield
        except BaseException:
            warehouse.connection.rollback()
            raise
        warehouse.connection.commit()


def write_learned(warehouse: Database, tables: Mapping[str, pd.DataFrame]) -> None:
    """Replace tables in `learned`, each with the fingerprint of the current inputs."""
    for name, frame in tables.items():
        with registered(warehouse, new_rows=frame):
            warehouse.connection.execute(
                f"create or replace table learned.{name} as "
                "select *, (select max_by(fingerprint, sequence) from clicklex_builds)"
                " as fingerprint from new_rows"
            )
        # In an older warehouse, an empty temporary table of this name would hide the new one.
        warehouse.connection.execute(f"drop table if exists temp.{name}")


def forget_learned(warehouse: Database, names: Collection[str]) -> None:
    """Delete all that was learned about these lists."""
    query = "select table_name from duckdb_tables() where schema_name = 'learned'"
    for row in warehouse.records(f"{query} and table_name in $names", names=LEARNED_BY_LIST):
        statement = f"delete from learned.{row['table_name']} where list_name in $names"
        warehouse.records(statement, names=list(names))


def rebuild_from(warehouse: Database, model: str) -> None:
    """Mark a model as stale, so that the next build reruns it and everything downstream."""
    if warehouse.format_version == FORMAT_VERSION:  # An older one is rebuilt whole.
        warehouse.records(
            "update clicklex_versions set is_stale = true where model = $name", name=model
        )
