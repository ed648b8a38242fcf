"""Inputs that come from Python and not from files. They go through the same readers, as Parquet."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet

from clicklex.errors import ClicklexError
from clicklex.ingest.request import INPUTS, stored_label
from clicklex.ingest.versions import file_version


def as_files(named: Mapping[str, Any], folder: Path) -> tuple[dict[str, Any], dict[str, str]]:
    """`named` with a label in the place of each data frame, and the file behind each label."""
    labelled = dict(named)
    files: dict[str, str] = {}
    for name in named.keys() & INPUTS:
        values = list(named[name]) if isinstance(named[name], list | tuple) else [named[name]]
        for position, value in enumerate(values):
            if (table := _as_table(name, value)) is not None:
                path = folder / str(len(files)) / f"{name}.parquet"
                path.parent.mkdir()
                pyarrow.parquet.write_table(table, path)
                values[position] = stored_label(f"{name} from Python, {file_version(path)[:8]}")
                files[values[position]] = os.fspath(path)
        labelled[name] = values
    return labelled, files


def _as_table(name: str, value: Any) -> pa.Table | None:
    if name == "lists" and isinstance(value, Mapping):
        tables = [_entries(str(list_name), entries) for list_name, entries in value.items()]
        return pa.concat_tables(tables, promote_options="permissive") if tables else None
    return _from_frame(name, value) if _is_frame(value) else None


def _entries(list_name: str, entries: Any) -> pa.Table:
    if isinstance(entries, str | os.PathLike):
        raise ClicklexError(
            f"The list {list_name} must be phrases or a data frame, not {entries!r}"
        )
    if _is_frame(entries):
        table = _from_frame("lists", entries)
    else:
        # Of all values only NaN, which is how pandas leaves a cell empty, differs from itself.
        phrases = [None if each is None or each != each else str(each) for each in entries]
        table = pa.table({"phrase": pa.array(phrases, pa.string())})
    others = table.select([name for name in table.column_names if name != "list_name"])
    return others.append_column("list_name", pa.repeat(list_name, len(table)))


def _is_frame(value: Any) -> bool:
    """Applies to frames of pandas, Polars, Arrow and DuckDB."""
    return hasattr(value, "__arrow_c_stream__") and hasattr(value, "columns")


def _from_frame(name: str, frame: Any) -> pa.Table:
    if hasattr(frame, "select_dtypes"):  # pandas, where a column may mix 1917 with "Heat".
        mixed = [column for column in frame if frame[column].dtype == object]
        frame = frame.assign(**{str(each): frame[each].map(_unmixed) for each in mixed})
    try:
        table = pa.table(frame)
    except (pa.ArrowException, ValueError) as error:
        raise ClicklexError(f"{name}: the data frame cannot be read ({error})") from error
    return table.select([each for each in table.column_names if not each.startswith("__index_")])


def _unmixed(value: Any) -> Any:
    return str(value) if isinstance(value, int | float) and value == value else value
