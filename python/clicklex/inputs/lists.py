"""Entity lists: one phrase a line, a table with a phrase column, or Rasa lookup tables."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from clicklex.errors import FileError
from clicklex.formats import rasa
from clicklex.formats.delimited import NO_SEPARATOR, DelimitedTable, possible_headers, split_line
from clicklex.formats.rows import Row, Table, gathered
from clicklex.formats.tables import (
    TABLE_SUFFIXES,
    as_text,
    find_columns,
    match_columns,
    open_table,
    suffixes,
)
from clicklex.formats.yaml_documents import YAML_SUFFIXES

LIST_SUFFIXES = TABLE_SUFFIXES | YAML_SUFFIXES
COLUMNS = {"phrase": ["phrase", "phrases", "title", "name"], "list_name": ["list_name", "list"]}
EXTENSIONS = re.compile(r"(\.[a-z]\w*)?(\.(gz|bz2|xz))?$", re.IGNORECASE)


def read_lists(path: Path, is_from_folder: bool) -> pa.Table | None:
    """A file's rows as `list_name, phrase, line, problem`.

    None is a file in a Rasa project's folder that holds no lookup table.
    """
    if not suffixes(path).isdisjoint(YAML_SUFFIXES):
        examples = rasa.read_examples(path, "lookup")
        rows = [Row(example.line, (example.name, example.text)) for example in examples]
        if not rows and is_from_folder:
            return None
        batches = [gathered(rows, {"list_name": 0, "phrase": 1})]
    else:
        batches = list(_read_table(path))
    if not any(pc.any(pc.match_substring_regex(rows["phrase"], r"\S")).as_py() for rows in batches):
        raise FileError(path, "the list is empty")
    return pa.concat_tables(batches)


def _read_table(path: Path) -> Iterator[pa.Table]:
    table = _open(path)
    wanted = find_columns(table, COLUMNS, required=["phrase"])
    file_stem = EXTENSIONS.sub("", path.name, count=1) or path.name
    for rows in table.read(wanted):
        names = rows["list_name"] if "list_name" in wanted else pa.repeat(file_stem, rows.num_rows)
        yield pa.table(
            {
                "list_name": pc.utf8_trim_whitespace(as_text(names)),
                "phrase": pc.utf8_trim_whitespace(as_text(rows["phrase"])),
                "line": rows["line"],
                "problem": rows["problem"],
            }
        )


def _open(path: Path) -> Table:
    """Tell a table from bare phrases, whose commas are text and whose first line is an entry."""
    is_spreadsheet = not suffixes(path).isdisjoint({".csv", ".tsv", ".tab"})
    table = open_table(path, _heads_columns)
    if not isinstance(table, DelimitedTable) or _heads_columns(table.columns):
        return table
    for header in possible_headers(table.file):
        if _heads_one_column(header, is_spreadsheet):
            return replace(header, separator=NO_SEPARATOR)
    if _has_columns(table, is_spreadsheet):
        return table
    return DelimitedTable(table.file, NO_SEPARATOR, ["phrase"], 0, is_quoted=is_spreadsheet)


def _heads_columns(cells: list[str]) -> bool:
    """`Title,Year` is a header, but `Name, The` is a title."""
    ends_in_article = cells[-1] in (" The", " A", " An")
    return len(cells) > 1 and "phrase" in match_columns(cells, COLUMNS) and not ends_in_article


def _heads_one_column(header: DelimitedTable, is_spreadsheet: bool) -> bool:
    """Phrase, Title and Name could be entries themselves, so their place counts."""
    *above, line = (each.strip(' "') for each in header.file.first_lines[: header.skipped_lines])
    if not any(above):
        return line.lower() in (COLUMNS["phrase"] if is_spreadsheet else ["phrase"])
    return is_spreadsheet and (line == "phrase" or (line.lower() == "phrase" and not above[-1]))


def _has_columns(table: DelimitedTable, is_spreadsheet: bool) -> bool:
    """Whether nearly every line is split the same way, and not as prose is: `Paris, Texas`."""
    if len(table.columns) == 1 or not (is_spreadsheet or table.separator == "\t"):
        return False
    lines = [line for line in table.file.first_lines if line.strip()]
    mark = re.escape(table.separator)
    bare_separator = re.compile(rf"{mark}(?! |\d{{3}}\b)|\D{mark} ?[\d.]+$")
    split_lines = [
        line
        for line in lines
        if bare_separator.search(line) and len(split_line(line, table.separator)) > 1
    ]
    return len(split_lines) > 0.9 * len(lines)
