"""Ask after a warehouse's tables, lend it data frames, and write to its schema `learned`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from clicklex.warehouse.connection import Warehouse

if TYPE_CHECKING:
    import pandas as pd


def has_table(warehouse: Warehouse, name: str, schema: str | None = None) -> bool:
    """Whether a table or view is there. An older warehouse lacks some, and `learned` fills late."""
    found = warehouse.records(
        "from information_schema.tables where table_schema = $schema and table_name = $name",
        schema=schema or warehouse.schema,
        name=name,
    )
    return bool(found)


def input_files(warehouse: Warehouse) -> list[Path]:
    """The files that the warehouse was built from."""
    return [Path(row["file"]) for row in warehouse.records("select file from stg_files")]


@contextmanager
def registered(warehouse: Warehouse, **frames: pd.DataFrame) -> Iterator[None]:
    """Let queries read data frames under these names."""
    for name, frame in frames.items():
        warehouse.connection.register(name, frame)
    try:
        yield
    finally:
        for name in frames:
            warehouse.connection.unregister(name)


def write_learned(warehouse: Warehouse, tables: Mapping[str, pd.DataFrame]) -> None:
    """Replace tables in `learned`, marked with the inputs that they came from."""
    for name, frame in tables.items():
        with registered(warehouse, new_rows=frame):
            warehouse.connection.execute(
                f"create or replace table learned.{name} as "
                "select new_rows.*, settings.fingerprint from new_rows cross join settings"
            )
