"""Excel workbooks, each visible sheet a table. A sheet's row numbers stand in for line numbers."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from clicklex.errors import FileError
from clicklex.ingest.formats.rows import MOST_LINES_ABOVE_A_HEADER, Row, gathered
from clicklex.ingest.formats.text import MAX_DOCUMENT_BYTES

MAGIC = b"PK\x03\x04"
ROWS_OF_A_SHEET = 2**20
TOO_LARGE = f"unpacks to more than {MAX_DOCUMENT_BYTES // 10**6} MB; save it as CSV"
BYTES_FOR_A_CELL = 8


@dataclass(frozen=True)
class LostCell:
    """A cell that no longer holds what was typed into it."""

    cause: str


Cell = str | LostCell


@dataclass
class Sheet:
    """A sheet's rows that are not empty, by their numbers, under a header."""

    path: Path
    name: str
    rows: list[tuple[int, list[Cell]]]
    columns: list[str]

    def read(self, wanted: Mapping[str, int]) -> Iterator[pa.Table]:
        rows = [self._row(number, cells, wanted) for number, cells in self.rows]
        yield gathered(rows, {name: position for position, name in enumerate(wanted)})

    def possible_headers(self) -> Iterator["Sheet"]:
        """Each way to read one of the first rows as a header, top row first."""
        for index, (_, cells) in enumerate(self.rows[:MOST_LINES_ABOVE_A_HEADER], start=1):
            columns = [cell if isinstance(cell, str) else "" for cell in cells]
            yield replace(self, rows=self.rows[index:], columns=columns)

    def _row(self, number: int, cells: list[Cell], wanted: Mapping[str, int]) -> Row:
        texts = []
        for position in wanted.values():
            cell = cells[position] if position < len(cells) else ""
            if isinstance(cell, LostCell):
                return Row(number, problem=f"a cell of the sheet {self.name} {cell.cause}")
            texts.append(cell)
        return Row(number, texts)


def read_sheets(path: Path) -> list[Sheet]:
    """The visible sheets that hold anything, with no header yet."""
    import openpyxl  # Slow to import, and most builds have no workbook.

    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            _check_archive(path)
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            budget = _Budget(path)
            sheets = [Sheet(path, each.title, list(_rows(each, budget)), []) for each in visible]
    except FileError:
        raise
    except Exception as error:  # The library lets every error of its parsers through.
        raise FileError(path, f"is damaged or cut short ({str(error)[:100]})") from error
    if not any(sheet.rows for sheet in sheets):
        raise FileError(path, "is empty")
    return [sheet for sheet in sheets if sheet.rows]


def _check_archive(path: Path) -> None:
    """Refuse zip bombs. Stated sizes suffice, since zipfile never unpacks past them."""
    with zipfile.ZipFile(path) as archive:
        if not any(re.fullmatch(r"xl/workbook\d*\.xml", name) for name in archive.namelist()):
            raise FileError(path, "is a zip archive but no .xlsx; unpack it, or save it as CSV")
        if sum(member.file_size for member in archive.infolist()) > MAX_DOCUMENT_BYTES:
            raise FileError(path, TOO_LARGE)


class _Budget:
    """Limits the cells read, since a small file can expand to endless empty or repeated ones."""

    def __init__(self, path: Path) -> None:
        self._path, self._bytes_left = path, MAX_DOCUMENT_BYTES

    def spend(self, cells: list[Cell]) -> None:
        self._bytes_left -= BYTES_FOR_A_CELL * (len(cells) + 1)
        self._bytes_left -= sum(len(cell) for cell in cells if isinstance(cell, str))
        if self._bytes_left < 0:
            raise FileError(self._path, TOO_LARGE)


def _rows(sheet: Any, budget: _Budget) -> Iterator[tuple[int, list[Cell]]]:
    sheet.reset_dimensions()  # Some programs state the wrong size.
    for number, row in enumerate(islice(sheet.iter_rows(), ROWS_OF_A_SHEET), start=1):
        cells = ["" if cell.value is None else _as_shown(cell) for cell in row]
        budget.spend(cells)
        if any(cells):
            yield number, cells


def _as_shown(cell: Any) -> Cell:
    """The films 1917, 007 and 100% are numbers to a spreadsheet, and 9/11 is a date."""
    value = cell.value
    if cell.data_type == "e":
        return LostCell(f"holds the error {value}")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return LostCell("has become a date or a time; format it as text and type it again")
    if isinstance(value, str | bool):
        return str(value).strip()
    if cell.number_format.endswith("%"):
        return f"{value * 100:.13g}%"
    if value != int(value):
        return f"{value:.15g}"
    return str(int(value)).zfill(
        len(cell.number_format) if not cell.number_format.strip("0") else 0
    )
