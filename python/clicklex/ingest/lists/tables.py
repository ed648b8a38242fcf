"""Lists in tables and in plain text: find the header, if any, and the columns to take."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from clicklex.ingest.formats.delimited import NO_SEPARATOR, DelimitedTable, possible_headers
from clicklex.ingest.formats.json_values import parse_cell
from clicklex.ingest.formats.nested import NestedColumns
from clicklex.ingest.formats.rows import Table, is_text
from clicklex.ingest.formats.spreadsheets import from_cells
from clicklex.ingest.formats.tables import (
    column_key,
    ending_after,
    find_columns,
    first_values,
    is_plain_text,
    is_workbook,
    match_columns,
    open_table,
    open_text,
    suffixes,
    trimmed,
)
from clicklex.ingest.formats.text import TextFile
from clicklex.ingest.formats.workbooks import Sheet, read_sheets
from clicklex.ingest.lists import unheaded
from clicklex.ingest.lists.columns import COLUMNS, DETAILS, SCHEMA, column_names, named_columns
from clicklex.ingest.reading import Reading

SPREADSHEET_SUFFIXES = frozenset({".csv", ".tsv", ".tab", ".xlsx"})
NOTES = re.compile(r"read ?me|notes?|about|info|instructions|cover|summary|metadata", re.IGNORECASE)
WHOLE_LINE = "the whole line"


def read_tables(
    path: Path, file_stem: str, list_columns: Sequence[str], reading: Reading
) -> Iterator[pa.Table]:
    """Each table's rows. Its list has the file's name or, among several sheets, the sheet's."""
    if not is_workbook(path):
        reader = _ListReader(path, [file_stem], list_columns, reading)
        yield from reader.read_text() if is_plain_text(path) else reader.read(open_table(path))
        return
    every_sheet = read_sheets(path)
    sheets = [each for each in every_sheet if not NOTES.fullmatch(each.name.strip())] or every_sheet
    for sheet in sheets:
        names = [sheet.name] if len(sheets) > 1 else [file_stem, sheet.name]
        reader = _ListReader(path, names, list_columns, reading)
        yield from reader.read(_under_header(sheet, reader.headings))


class _ListReader:
    def __init__(
        self, path: Path, list_names: list[str], list_columns: Sequence[str], reading: Reading
    ) -> None:
        self.path, self.name, self.reading = path, list_names[0], reading
        self.named = named_columns(list_columns, self.name)
        self.names = column_names(list_names, self.named)
        self.headings = [name for name in self.names["phrase"] if not name.isdigit()]
        self.is_spreadsheet = not suffixes(path).isdisjoint(SPREADSHEET_SUFFIXES)

    def read_text(self) -> Iterator[pa.Table]:
        """Under a first line `phrase`, each line is an entry, whatever it looks like."""
        file = TextFile(self.path)
        if [line.strip(' "').lower() for line in file.first_lines[:1]] != ["phrase"]:
            file = unheaded.UncommentedFile(self.path)
        table, form = self._open(file), None
        if table.columns == [WHOLE_LINE]:
            self.names = {"phrase": [WHOLE_LINE]}
            form = unheaded.line_form(file, self.name, self.named, self.reading)
        rows = pa.concat_tables([SCHEMA.empty_table(), *self.read(table)])
        if isinstance(file, unheaded.UncommentedFile) and file.comment_lines:
            self.reading.skipped["a comment"] += len(file.comment_lines)
            if isinstance(table, DelimitedTable):
                rows = rows.filter(~pc.field("line").isin(file.comment_lines))
        if form:
            cut = (row | form.cut(row["phrase"] or "") for row in rows.to_pylist())
            rows = pa.Table.from_pylist(list(cut), SCHEMA)
        if hashed := rows.filter(pc.starts_with(rows["phrase"], "#"))["phrase"].to_pylist():
            remark = f"entries that start with # and are kept, such as {hashed[0][:40]!r}"
            self.reading.remarks[remark] = len(hashed)
        yield rows

    def read(self, table: Table) -> Iterator[pa.Table]:
        wanted = self._columns(table)
        for role, position in wanted.items():
            if table.columns != [WHOLE_LINE]:
                self.reading.columns[role] = table.columns[position].strip()
            if role.startswith("aliases") and isinstance(table, NestedColumns):
                table.expect(table.columns[position], is_whole=True)
        required = [wanted[role] for role in COLUMNS if role in wanted]
        for rows in ending_after(table, required).read(wanted):
            cells = {role: trimmed(rows[role]) for role in wanted}
            if self.is_spreadsheet:
                cells = {role: from_cells(column) for role, column in cells.items()}
            aliases = [_aliases(cells[r].to_pylist()) for r in wanted if r.startswith("aliases")]
            nothing = pa.nulls(rows.num_rows, pa.string())
            ids = cells.get("id", nothing)
            columns = {
                "list_name": cells.get("list_name", pa.repeat(self.name, rows.num_rows)),
                "phrase": cells["phrase"],
                "id": pc.if_else(pc.equal(ids, ""), None, ids),
                "aliases": [
                    [n for names in row for n in names] for row in zip(*aliases, strict=True)
                ]
                or pa.repeat(pa.scalar([], SCHEMA.field("aliases").type), rows.num_rows),
            }
            yield pa.table({**columns, "line": rows["line"], "problem": rows["problem"]}, SCHEMA)

    def _open(self, file: TextFile) -> Table:
        """Tell a table from bare phrases, whose commas are text and which have no header."""
        sure = [*COLUMNS["phrase"], *(set(self.named.values()) & set(self.headings))]
        is_header = partial(_heads_columns, sure, self.headings if self.is_spreadsheet else [])
        table = open_text(file, is_header)
        if not isinstance(table, DelimitedTable):
            return table
        if is_header(table.columns) and not unheaded.is_an_entry(table):
            return table
        for header in possible_headers(file):
            if len(header.columns) == 1 and self._heads_one_column(header):
                return replace(header, separator=NO_SEPARATOR)
        lines = DelimitedTable(file, NO_SEPARATOR, [WHOLE_LINE], 0, is_quoted=self.is_spreadsheet)
        return unheaded.as_table(file, self.is_spreadsheet) or lines

    def _heads_one_column(self, header: DelimitedTable) -> bool:
        """Whether a line is the heading. Title or Name could be an entry, so position counts."""
        lines = header.file.first_lines[: header.skipped_lines]
        *above, line = (each.strip(' "') for each in lines)
        if not any(above):
            sure = ["phrase", self.named.get("phrase", "phrase")]
            names = self.headings if self.is_spreadsheet else set(sure) & {"phrase", *self.headings}
            return column_key(line) in map(column_key, names)
        is_apart = line.lower() == "phrase" and not above[-1]
        return self.is_spreadsheet and (line == "phrase" or is_apart)

    def _columns(self, table: Table) -> dict[str, int]:
        keys = list(map(column_key, table.columns))
        found = match_columns(table.columns, self.names)
        advice = f"list_columns={self.name}.phrase=COLUMN"
        if "phrase" not in found:
            return unheaded.guess_columns(table, found.values(), self.reading, advice) | found
        found = find_columns(table, self.names, ["phrase"])
        if keys[found["phrase"]] == "title" and "name" in keys and "phrase" not in self.named:
            # Take the column with more distinct values: job titles and directors' names repeat.
            places = (keys.index("name"), keys.index("title"))
            found["phrase"] = max(places, key=lambda at: len(set(first_values(table, at))))
            self.reading.notes.append(f"it has a name and a title. To take the other, set {advice}")
        stems = enumerate(column_key(column.rstrip("0123456789")) for column in table.columns)
        more = [at for at, stem in stems if stem in DETAILS["aliases"] and at not in found.values()]
        more = [at for at in more if "." not in table.columns[at]]  # An item of a JSON array.
        return found | {f"aliases {at}": at for at in more if "aliases" not in self.named}


def _aliases(cells: list[str | None]) -> list[list[str]]:
    """Split each cell as a JSON array or at `|`. In a column with no `|`, split at `;` or `,`."""
    text = "\n".join(filter(None, cells))
    # One comma with a space is part of a name, as in "Mann, Michael".
    has_commas = bool(re.search(r",[^\s\d]|,.*,", text))
    separator = "|" if "|" in text else "," if has_commas and ";" not in text else ";"
    return [_names(cell, separator) if cell else [] for cell in cells]


def _names(cell: str, separator: str) -> list[str]:
    names = cell.split(separator)
    with suppress(ValueError):
        if cell.startswith("[") and isinstance(array := parse_cell(cell), list):
            names = [str(name) for name in array if name is not None]
    return [name.strip() for name in names if name.strip() and is_text(name)]


def _under_header(sheet: Sheet, headings: list[str]) -> Sheet:
    """A sheet with one column in use needs no header."""
    used = {position for _, cells in sheet.rows for position, cell in enumerate(cells) if cell}
    for index, header in enumerate(sheet.possible_headers()):
        may_be_entry = len(used) == 1 and index > 0 and "phrase" not in header.columns
        is_title = len(used) > 1 and sum(map(bool, header.columns)) == 1
        if match_columns(header.columns, {"phrase": headings}) and not (may_be_entry or is_title):
            return header
    if len(used) > 1:
        return unheaded.with_any_header(sheet)
    return replace(sheet, columns=[""] * min(used) + ["phrase"])


def _heads_columns(sure: list[str], headings: list[str], cells: list[str]) -> bool:
    """`Title,Year` and `Film,Year` are headers, but `Name, The` and `Film, Part 2` are titles."""
    if len(cells) == 1 or cells[-1] in (" The", " A", " An"):
        return False
    is_prose = any(cell.startswith(" ") for cell in cells)
    return bool(match_columns(cells, {"phrase": sure + ([] if is_prose else headings)}))
