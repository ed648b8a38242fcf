"""Open any supported file as a table, and find its columns by their usual names."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from clicklex.errors import FileError
from clicklex.formats import parquet
from clicklex.formats.delimited import possible_headers
from clicklex.formats.json_tables import open_json
from clicklex.formats.rows import Table
from clicklex.formats.text import TextFile, open_bytes

TABLE_SUFFIXES = frozenset(
    {".csv", ".tsv", ".tab", ".txt", ".jsonl", ".ndjson", ".json", ".parquet"}
)
OFFICE_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rt")

# For each column that a reader wants, the names it goes by, best first.
ColumnNames = Mapping[str, Sequence[str]]


def open_table(path: Path, *header_tests: Callable[[list[str]], bool]) -> Table:
    """Open a file by what it holds, whatever it is called.

    In delimited text the header is the first line that passes the first test, so a title may stand
    above it. Failing that the next test decides, and failing all the header is the first line.
    """
    with open_bytes(path) as stream:
        magic = stream.read(4)
    if magic == parquet.MAGIC:
        return parquet.ParquetTable(path)
    if magic in OFFICE_MAGIC:
        raise FileError(path, "is a workbook, a document or a zip archive; save it as CSV")

    file = TextFile(path)
    if table := open_json(file):
        return table
    if suffixes(path) & {".json", ".jsonl", ".ndjson"} and file.first_lines:
        raise FileError(path, "is neither JSON Lines nor a JSON array of objects")
    tables = list(possible_headers(file))
    if not tables:
        raise FileError(path, "is empty")
    return next((each for test in header_tests for each in tables if test(each.columns)), tables[0])


def suffixes(path: Path) -> set[str]:
    """All of a file's extensions, in lower case."""
    return {suffix.lower() for suffix in path.suffixes}


def column_key(name: str) -> str:
    """A column's name without what varies between exports: case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def match_columns(columns: Sequence[str], names: ColumnNames) -> dict[str, int]:
    """The position of each wanted column that is present."""
    keys = [column_key(column) for column in columns]
    found = {}
    for wanted, aliases in names.items():
        if present := [key for key in map(column_key, aliases) if key in keys]:
            found[wanted] = keys.index(present[0])
    return found


def find_columns(
    table: Table, names: ColumnNames, required: Sequence[str], advice: str = ""
) -> dict[str, int]:
    """Like `match_columns`, but a required column that is missing, or a doubled one, stops."""
    found = match_columns(table.columns, names)
    if missing := [name for name in required if name not in found]:
        shown = ", ".join(column[:40] for column in table.columns[:12])
        raise FileError(
            table.path,
            f"has no {' or '.join(missing)} column (its columns: {shown}). "
            f"Its header line must name {' and '.join(required)}. {advice}".strip(),
        )
    keys = [column_key(column) for column in table.columns]
    for position in found.values():
        if keys.count(keys[position]) > 1:
            raise FileError(table.path, f"has two columns named {table.columns[position]}")
    return found


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """A column as text, so that the film 1917 is the same in Parquet as in CSV."""
    return column.cast(pa.string())


def first_values(table: Table, position: int) -> list[str]:
    """What a column holds in the first rows, less the blanks."""
    first_rows = next(table.read({"value": position}), None)
    values = [] if first_rows is None else as_text(first_rows["value"][:5000]).to_pylist()
    return [value.strip() for value in values if value and value.strip()]


def read_records(
    path: Path, names: ColumnNames, required: Sequence[str], may_be_blank: Sequence[str] = ()
) -> Iterator[dict[str, Any]]:
    """The rows of a small hand-made table, as trimmed text with a `line`.

    Empty rows are passed over. An unreadable row, or one without a required value, stops.
    """
    table = open_table(path, lambda header: set(required) <= set(match_columns(header, names)))
    for record in records_of(table, find_columns(table, names, required)):
        for name in required:
            if not record[name] and name not in may_be_blank:
                raise FileError(path, f"the {name} is missing", record["line"])
        yield record


def records_of(table: Table, wanted: Mapping[str, int]) -> Iterator[dict[str, Any]]:
    """The rows that are not empty, as trimmed text with a `line`. An unreadable row stops."""
    for rows in table.read(wanted):
        cells = [as_text(rows[name]).to_pylist() for name in wanted]
        for line, problem, *values in zip(
            rows["line"].to_pylist(), rows["problem"].to_pylist(), *cells, strict=True
        ):
            if problem:
                raise FileError(table.path, problem, line)
            record = {name: (v or "").strip() for name, v in zip(wanted, values, strict=True)}
            if any(record.values()):
                yield {**record, "line": line}
