"""Open any supported file as a table, and find its columns by their usual names."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from clicklex.errors import FileError
from clicklex.ingest.formats import parquet, workbooks
from clicklex.ingest.formats.delimited import DelimitedTable, possible_headers
from clicklex.ingest.formats.json_tables import open_json
from clicklex.ingest.formats.nested import NestedColumns
from clicklex.ingest.formats.rows import Table
from clicklex.ingest.formats.text import TextFile, open_bytes

JSON_SUFFIXES = frozenset({".json", ".jsonl", ".ndjson"})
TABLE_SUFFIXES = JSON_SUFFIXES | {".csv", ".tsv", ".tab", ".txt", ".parquet"}
COMPRESSION_SUFFIXES = frozenset({".gz", ".bz2", ".xz", ".zst"})
OLD_OFFICE_MAGIC = (b"\xd0\xcf\x11\xe0", b"{\\rt")

# For each column that a reader wants, the names it goes by, best first.
ColumnNames = Mapping[str, Sequence[str]]
HeaderTest = Callable[[list[str]], bool]


def open_table(path: Path, *header_tests: HeaderTest) -> Table:
    """Open a file by what it holds, whatever it is called.

    In delimited text the header is the first line that passes the first test, so a title may stand
    above it. Failing that the next test decides, and failing all the header is the first line.
    """
    magic = _magic(path)
    if magic == parquet.MAGIC:
        return parquet.ParquetTable(path)
    if magic == workbooks.MAGIC:
        return _only_sheet(path, header_tests)
    if magic in OLD_OFFICE_MAGIC:
        raise FileError(path, "is a document, or an old or locked workbook; save it as CSV")
    return open_text(TextFile(path), *header_tests)


def open_text(file: TextFile, *header_tests: HeaderTest) -> Table:
    """`open_table` for a file that is known to be text."""
    if table := open_json(file):
        return table
    if suffixes(file.path) & JSON_SUFFIXES and file.first_lines:
        raise FileError(file.path, "is neither JSON Lines nor a JSON array of objects")
    tables = list(possible_headers(file))
    if not tables:
        raise FileError(file.path, "is empty")
    return _first_passing(tables, header_tests) or tables[0]


def is_workbook(path: Path) -> bool:
    """Whether a file is packed as .xlsx is."""
    return _magic(path) == workbooks.MAGIC


def is_plain_text(path: Path) -> bool:
    """Whether a file is in none of the binary formats that `open_table` knows."""
    return _magic(path) not in (parquet.MAGIC, workbooks.MAGIC, *OLD_OFFICE_MAGIC)


def guessed_encoding(path: Path) -> str | None:
    """A text file's encoding if it had to be guessed, or None for Unicode."""
    encoding = TextFile(path).encoding if is_plain_text(path) else "utf"
    return None if encoding.startswith("utf") else encoding.replace("cp12", "Windows-12")


def _magic(path: Path) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(4)


def _first_passing(tables: Sequence[Table], tests: Sequence[HeaderTest]) -> Table | None:
    return next((table for test in tests for table in tables if test(table.columns)), None)


def _only_sheet(path: Path, tests: Sequence[HeaderTest]) -> Table:
    headers = {sheet.name: list(sheet.possible_headers()) for sheet in workbooks.read_sheets(path)}
    fitting = [name for name, each in headers.items() if _first_passing(each, tests[:1])]
    if len(fitting) > 1:
        cause = f"the sheets {fitting[0]} and {fitting[1]} both fit; hide one, or save each apart"
        raise FileError(path, cause)
    tables = [table for each in headers.values() for table in each]
    return _first_passing(tables, tests) or tables[0]


def suffixes(path: Path) -> set[str]:
    """A file's extensions in lower case, less those of compression and numbering, or else ""."""
    # logrotate writes clicks.csv-20260301.
    found = {re.sub(r"(?<=[a-z])[-_][\d_-]+$", "", each.lower()) for each in path.suffixes}
    found -= COMPRESSION_SUFFIXES
    return {suffix for suffix in found if not re.fullmatch(r"\.[\d_-]+", suffix)} or {""}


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
            f"Its header line must name {', '.join(required)}. {advice}".strip(),
        )
    keys = [column_key(column) for column in table.columns]
    for position in found.values():
        if keys.count(keys[position]) > 1:
            raise FileError(table.path, f"has two columns named {table.columns[position]}")
    return found


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """A column as text, so that the film 1917 is the same in Parquet as in CSV."""
    return column.cast(pa.string())


def trimmed(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """A column as text, less the spaces around it and the NULs that pad fixed-width exports."""
    return pc.utf8_trim_whitespace(_without_nuls(column))


def _without_nuls(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.replace_substring(as_text(column), "\0", "")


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
    filled = [name for name in required if name not in may_be_blank]
    wanted = find_columns(table, names, required)
    return complete_records(
        ending_after(table, [wanted[name] for name in required]), wanted, filled
    )


def ending_after(table: Table, positions: Collection[int]) -> Table:
    """The table, accepting rows that leave out the cells after these columns."""
    if isinstance(table, DelimitedTable) and not table.fewest_cells:
        return replace(table, fewest_cells=max(positions) + 1)
    return table


def complete_records(
    table: Table,
    wanted: Mapping[str, int],
    required: Sequence[str] = (),
    untrimmed: Collection[str] = (),
    mistakes: list[FileError] | None = None,
) -> Iterator[dict[str, Any]]:
    """The records of a table that is already open, as `read_records` gives them.

    Given a list of `mistakes`, an unreadable row is added to it and does not stop the reading.
    """
    # Files that were joined end to end repeat their header.
    header = [table.columns[position].strip() for position in wanted.values()]
    for rows in table.read(wanted):
        cells = [_without_nuls(rows[name]).fill_null("").to_pylist() for name in wanted]
        for line, problem, *values in zip(
            rows["line"].to_pylist(), rows["problem"].to_pylist(), *cells, strict=True
        ):
            if problem:
                if mistakes is None:
                    raise FileError(table.path, problem, line)
                mistakes.append(FileError(table.path, problem, line))
            texts = [value.lstrip("\ufeff").strip() for value in values]
            if not any(texts) or (texts == header and not isinstance(table, NestedColumns)):
                continue
            record: dict[str, Any] = dict(zip(wanted, texts, strict=True))
            for name in required:
                if not record[name]:
                    raise FileError(table.path, f"the {name} is missing", line)
            record |= {name: v for name, v in zip(wanted, values, strict=True) if name in untrimmed}
            yield {**record, "line": line}
