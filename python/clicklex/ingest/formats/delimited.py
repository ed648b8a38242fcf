"""CSV and its relatives, with the stray quotes that search queries are full of.

A block in which every line is one well-formed row is parsed by Arrow at once. Any other block is
read line by line, so that a bad line costs only itself: an unclosed quote never swallows the rows
that follow it.
"""

import csv
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path

import pyarrow as pa
import pyarrow.csv

from clicklex.errors import FileError
from clicklex.ingest.formats.rows import (
    CUT_SHORT,
    MOST_LINES_ABOVE_A_HEADER,
    NOT_UTF8,
    Row,
    gathered,
    numbered,
)
from clicklex.ingest.formats.text import TextFile

SEPARATORS = "\t,;|"
# Given to one-column files, whose commas are part of the text.
NO_SEPARATOR = "\n"
MAX_LINES_IN_A_ROW = 50


@dataclass
class DelimitedTable:
    """A text file with a known separator, whose rows start after `skipped_lines`."""

    file: TextFile
    separator: str
    columns: list[str]
    skipped_lines: int
    is_quoted: bool = True
    # Arrow drops the quotes of `"Crocodile" Dundee`. That is harmless only in normalised text.
    keeps_stray_quotes: bool = True
    # A row with this many cells is whole. By default it must reach the last column that is read.
    fewest_cells: int | None = None

    def __post_init__(self) -> None:
        self.path: Path = self.file.path

    def read(self, wanted: Mapping[str, int]) -> Iterator[pa.Table]:
        line, lines_taken = 1, self.skipped_lines
        for block, next_block in pairwise(chain(self.file.blocks(), [b""])):
            if lines_taken:
                lines = block.splitlines(keepends=True)
                taken = min(lines_taken, len(lines))
                block, line, lines_taken = (
                    b"".join(lines[taken:]),
                    line + taken,
                    lines_taken - taken,
                )
            if (table := self._parse_regular(block, wanted)) is not None:
                yield numbered(table, wanted, line)
                line += table.num_rows
            elif lines := block.splitlines():
                lookahead = next_block.splitlines()[:MAX_LINES_IN_A_ROW]
                fewest_cells = self.fewest_cells or max(wanted.values()) + 1
                rows, lines_taken = self._parse_lines(lines, lookahead, line, fewest_cells)
                if not next_block and rows[-1].problem and self._is_cut_short(lines[-1]):
                    raise FileError(self.path, CUT_SHORT, rows[-1].line)
                yield gathered(rows, wanted)
                line += len(lines)

    def _is_cut_short(self, last_line: bytes) -> bool:
        """Whether the file ends inside a row. A last line with no separator may be a footer."""
        separators = last_line.count(self.separator.encode())
        return self.file.ends_mid_line and 0 < separators < len(self.columns) - 1

    def _parse_regular(self, block: bytes, wanted: Mapping[str, int]) -> pa.Table | None:
        """The block's rows, if each line is exactly one row of the right width."""
        last_line = block[block.rfind(b"\n", 0, -1) + 1 :]
        has_quotes = b'"' in block
        if self.separator == NO_SEPARATOR or last_line.count(b'"') % 2:
            return None
        if has_quotes and self.keeps_stray_quotes:
            return None
        names = [str(position) for position in range(len(self.columns))]
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(block),
                pyarrow.csv.ReadOptions(
                    column_names=names, block_size=len(block) + 1, use_threads=False
                ),
                pyarrow.csv.ParseOptions(delimiter=self.separator, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.string()),
                    include_columns=[names[position] for position in wanted.values()],
                ),
            )
        except pa.ArrowInvalid:
            return None
        # Only a quote can make a row of several lines.
        is_regular = not has_quotes or table.num_rows == len(block.splitlines())
        return table if is_regular else None

    def _parse_lines(
        self, lines: list[bytes], lookahead: list[bytes], first_line: int, fewest_cells: int
    ) -> tuple[list[Row], int]:
        """The rows that start in `lines`, and how many lines of `lookahead` the last one took."""
        texts = [line.decode(errors="replace") for line in chain(lines, lookahead)]
        width, rows, index = len(self.columns), [], 0
        while index < len(lines):
            text, line_count = texts[index], 1
            if self.is_quoted and '"' in text:
                cells, line_count = self._split_quoted(texts[index : index + MAX_LINES_IN_A_ROW])
            else:
                cells = text.split(self.separator)

            if "\ufffd" in text and text.encode() != lines[index]:
                row = Row(first_line + index, problem=NOT_UTF8)
            elif len(cells) == width:
                row = Row(first_line + index, cells)
            elif not "".join(cells).strip():
                row = Row(first_line + index)
            elif len(cells) >= fewest_cells and not "".join(cells[width:]).strip():
                row = Row(first_line + index, cells + [""] * (width - len(cells)))
            else:
                problem = f"expected {width} fields and found {len(cells)}"
                row = Row(first_line + index, problem=problem)
            rows.append(row)
            index += line_count
        return rows, index - len(lines)

    def _split_quoted(self, lines: Sequence[str]) -> tuple[list[str], int]:
        """The cells of the row that starts at the first line, and how many lines it takes."""
        width = len(self.columns)
        separator = "\0" if self.separator == NO_SEPARATOR else self.separator
        reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            cells = []
        if cells and reader.line_num == 1:
            return cells, 1

        # Two stray quotes, some lines apart, look like one quoted cell around whole rows.
        holds_whole_rows = width > 1 and all(
            line.count(separator) == width - 1 for line in lines[: reader.line_num] if line
        )
        if len(cells) == width and not holds_whole_rows:
            return cells, reader.line_num
        cells = lines[0].split(self.separator)
        return (cells if len(cells) == width else split_line(lines[0], separator)), 1


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one line, forgiving any misplaced quote."""
    try:
        return next(csv.reader([line], delimiter=separator), [])
    except csv.Error:  # A cell is past the library's size limit.
        return line.split(separator)


def possible_headers(file: TextFile) -> Iterator[DelimitedTable]:
    """Each way to read one of the first lines as a header: top line first, then widest first."""
    lines = (each for each in enumerate(file.first_lines, start=1) if each[1].strip())
    for number, line in islice(lines, MOST_LINES_ABOVE_A_HEADER):
        tables = [
            DelimitedTable(file, separator, split_line(line, separator), skipped_lines=number)
            for separator in SEPARATORS
        ]
        for table in sorted(tables, key=lambda table: -len(table.columns)):
            if "".join(table.columns).strip():
                yield table
