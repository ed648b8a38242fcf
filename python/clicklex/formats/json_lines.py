"""JSON Lines: one object a line, its keys the columns."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.json

from clicklex.formats.rows import NOT_UTF8, Row, gathered, numbered
from clicklex.formats.text import TextFile


def parse_object(line: str | bytes) -> dict[str, Any] | None:
    """The object on a line, or None if it holds anything else."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


class JsonLinesTable:
    """A JSON Lines file. Its columns are the keys that occur in its first lines."""

    def __init__(self, file: TextFile) -> None:
        self.file = file
        self.path = file.path
        self._types: dict[str, pa.DataType] = {}
        for line in file.first_lines:
            for key, value in (parse_object(line) or {}).items():
                self._types.setdefault(key, pa.int64() if type(value) is int else pa.string())
        self.columns = list(self._types)

    def read(self, wanted: Mapping[str, int]) -> Iterator[pa.Table]:
        keys = [self.columns[position] for position in wanted.values()]
        first_line = 1
        for block in self.file.blocks():
            lines = block.splitlines()
            table = self._parse_regular(block, keys)
            if table is not None and table.num_rows == len(lines):
                yield numbered(table, wanted, first_line)
            else:
                rows = [_parse_line(n, line, keys) for n, line in enumerate(lines, first_line)]
                yield gathered(rows, {name: position for position, name in enumerate(wanted)})
            first_line += len(lines)

    def _parse_regular(self, block: bytes, keys: list[str]) -> pa.Table | None:
        """The block's rows, if every line is an object with values of the usual types."""
        # Arrow takes a line that says `null` for a row, and can crash on it.
        if not block.startswith(b"{") or block.count(b"\n{") != block.count(b"\n") - 1:
            return None
        try:
            table = pyarrow.json.read_json(
                pa.py_buffer(block),
                pyarrow.json.ReadOptions(block_size=len(block) + 1, use_threads=False),
                pyarrow.json.ParseOptions(
                    explicit_schema=pa.schema({key: self._types[key] for key in keys}),
                    unexpected_field_behavior="ignore",
                ),
            )
            table.validate(full=True)
        except pa.ArrowInvalid:
            return None
        return table


def _parse_line(number: int, line: bytes, keys: list[str]) -> Row:
    if not line.strip():
        return Row(number)
    record = parse_object(line)
    if record is None:
        return Row(number, problem="the line is not a JSON object")
    cells: list[str | None] = []
    for key in keys:
        value = record.get(key)
        if isinstance(value, list | dict):
            return Row(number, problem=f"{key} holds a list or an object, not one value")
        cells.append(None if value is None else str(value))
    try:
        "".join(filter(None, cells)).encode()
    except UnicodeEncodeError:  # JSON can spell half of a surrogate pair.
        return Row(number, problem=NOT_UTF8)
    return Row(number, cells)
