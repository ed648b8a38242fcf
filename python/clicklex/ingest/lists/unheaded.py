"""Lists with no recognised header: work out from their lines which part is the phrase."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

from clicklex.errors import FileError
from clicklex.ingest.formats.delimited import SEPARATORS, DelimitedTable, split_line
from clicklex.ingest.formats.rows import Table
from clicklex.ingest.formats.tables import column_key, first_values
from clicklex.ingest.formats.text import TextFile
from clicklex.ingest.formats.workbooks import Sheet
from clicklex.ingest.reading import Reading

# `#Alive`, `# 9` and `# 7 Diner` are names.
COMMENT = re.compile(rb" *(?:#+|//)(?! \d{1,3}(?:$| [A-Z]))(?:[ \t].*|[#=-]*)$")
KINDS = {
    "number": re.compile(r"[-+]?[\d.,'\s]*\d(e[-+]?\d+)?%?", re.IGNORECASE),
    "code": re.compile(r"(?=\S*\d)[!-~]+|\S+://\S+"),
    "tag": re.compile(r"[A-Z_]{1,4}|[a-z]{1,2}"),
}
OTHER_HEADING = re.compile(
    r"id|code|count|freq(uency)?|weight|score|rank|type|kind|label|category|year|url"
    r"|aliases|synonyms|value|text|term|keyword|entity|entry"
)
WORDS = re.compile(r"(?! *(n/?a|nan|null|none|inf.*|#.*)$)\D*[^\W\d]\D*", re.IGNORECASE)
NEARLY_ALL = 0.9
MOST_COLUMNS = 500


class LineForm(NamedTuple):
    """A pattern for lines that hold more than the name, such as `1. Heat`."""

    description: str
    pattern: str
    # Plain names can have some forms too, as "Boeing 747" does. Those apply only when asked for.
    is_unambiguous: bool = True

    def cut(self, line: str) -> dict[str, Any]:
        """The parts of a line, if it has this form."""
        parts: dict[str, Any] = (
            found.groupdict() if (found := re.fullmatch(self.pattern, line)) else {}
        )
        if "names" in parts:
            before, _, after = parts["names"].rpartition("=>")
            names = filter(None, map(str.strip, re.split(r"(?<!\\)[,;:]", f"{after},{before}")))
            parts["phrase"], *parts["aliases"] = [n.replace("\\,", ",") for n in names] or [""]
        return parts


SYNONYMS = LineForm("synonyms, as Solr has them", r"(?P<names>.+)")
LINE_FORMS = [
    LineForm("a bullet or a number, then the name", r"(?:[-*•]|\d+[.)]) +(?P<phrase>.+)"),
    LineForm(
        "an id, then the name", r"(?P<id>(?:\S*[/_-])?\d[\d-]*) [:-] (?P<phrase>.+?)( \[.*\])?"
    ),
    LineForm("the name, a count and a tag", r"(?P<phrase>.*\S) \d+ (?:[nv][a-z]?|[a-z]n|eng)"),
    LineForm("the name, then a count", r"(?P<phrase>[^\x00-\x7f]+) \d+(?: [a-z]{1,3})?"),
    LineForm(
        "the name, then a number", r"(?P<phrase>.*[^\s:=-])[ :=-]+[(\[]?\d[\d.,]*[)\]]?", False
    ),
    LineForm(
        "the name, then an id", r"(?P<phrase>.*\S) [(\[]?(?P<id>[A-Z]+[:_-]?\d+)[)\]]?", False
    ),
    LineForm("a number, then the name", r"\d[\d.,]* +(?P<phrase>.+)", False),
    LineForm("the name, then more", r"(?P<phrase>[^,:;]+)[,:;].+", False),
]


class UncommentedFile(TextFile):
    """A text file in which comments read as empty lines."""

    # Known once `blocks` has reached the end.
    comment_lines: frozenset[int] = frozenset()

    def blocks(self) -> Iterator[bytes]:
        first_line = 1
        for block in super().blocks():
            lines = block.splitlines()
            if comments := {n for n, line in enumerate(lines, first_line) if COMMENT.match(line)}:
                self.comment_lines |= comments
                lines = [b"" if n in comments else line for n, line in enumerate(lines, first_line)]
            first_line += len(lines)
            yield b"\n".join([*lines, b""])


def line_form(
    file: TextFile, list_name: str, named: dict[str, str], reading: Reading
) -> LineForm | None:
    """The form that nearly all lines have. An ambiguous one is only suggested, in a note."""
    lines = [line.strip()[:300] for line in file.first_lines if line.strip()]
    fitting = (
        form
        for form in LINE_FORMS
        if sum(bool(re.fullmatch(form.pattern, line)) for line in lines)
        > max(1, NEARLY_ALL * len(lines))
    )
    sets = [line for line in lines if "," in line or "=>" in line]
    has_arrows = len(sets) >= len(lines) / 2 and any("=>" in line for line in sets)
    is_asked = named.get("phrase", "").isdigit()
    if has_arrows or named.get("aliases", "").isdigit():
        form: LineForm | None = SYNONYMS
    else:
        form = next(fitting, None)
    if form and (form.is_unambiguous or is_asked):
        reading.notes.append(
            f"each line is read as {form.description}. To keep lines whole, put `phrase` above them"
        )
        return form
    if form:
        advice = f"{list_name}.phrase={1 if form.pattern.startswith('(?P<phrase') else 2}"
        more = f", and add ,{list_name}.aliases=2 for aliases" if "more" in form.description else ""
        reading.notes.append(
            f"lines such as {lines[0][:40]!r} are kept whole. If each is {form.description},"
            f" set list_columns={advice}{more}"
        )
    return None


def is_an_entry(header: DelimitedTable) -> bool:
    """Whether an apparent header is really an entry, as `name 812` is in a list of counts."""
    above = [line for line in header.file.first_lines[: header.skipped_lines - 1] if line.strip()]
    rows = [header.columns, *(split_line(line, header.separator) for line in above[-1:])]
    return bool(above) and all(KINDS["number"].fullmatch(cells[-1]) and cells[1:] for cells in rows)


def as_table(file: TextFile, is_spreadsheet: bool) -> DelimitedTable | None:
    """The file as a table, if a separator splits its lines."""
    lines = [(n, line) for n, line in enumerate(file.first_lines, start=1) if line.strip()]
    texts = [line.strip() for _, line in lines]
    separator = max(SEPARATORS, key=lambda each: _split_count(texts, each))
    if not _split_count(texts, separator):
        return None
    rows: Any = [(number, split_line(line, separator)) for number, line in lines]
    sheet = with_any_header(Sheet(file.path, "", rows, []))
    table = DelimitedTable(file, separator, sheet.columns, sheet.rows[0][0] - 1, fewest_cells=1)
    if _is_numbered(table):
        every_line = (line for block in file.blocks() for line in block.splitlines())
        width = max(line.count(separator.encode()) + 1 for line in every_line)
        table = replace(
            table,
            columns=_numbers(min(width, MOST_COLUMNS)),
            is_quoted=is_spreadsheet or separator == ",",
        )
    # In plain text, a comma between two names is part of one: `Paris,Texas`.
    is_prose = not is_spreadsheet and separator in ",;" and _is_numbered(table)
    return None if is_prose and _kinds(sheet).count("name") != 1 else table


def _split_count(lines: Sequence[str], separator: str) -> int:
    """How many lines are split as a table's are, if enough are. `Paris, Texas` is prose."""
    mark = re.escape(separator)
    pattern = re.compile(
        mark if separator in "\t|" else rf"{mark}(?! |\d{{3}}\b)|\D{mark} ?[\d.]+$"
    )
    count = sum(
        bool(pattern.search(line)) and len(split_line(line, separator)) > 1 for line in lines
    )
    # No name holds a tab, and only some entries may have aliases.
    return count if count > {"\t": 0, "|": 0.3}.get(separator, NEARLY_ALL) * len(lines) else 0


def with_any_header(sheet: Sheet) -> Sheet:
    """Use the first full row as the header if it is clearly no entry. Else number the columns."""
    full = (each for each in sheet.possible_headers() if sum(map(bool, each.columns)) > 1)
    if (header := next(full, None)) and header.rows:
        is_figures = [kind in ("number", "code") for kind in _kinds(header)]
        has_word_over_figures = any(map(WORDS.fullmatch, compress(header.columns, is_figures)))
        is_named = any(OTHER_HEADING.fullmatch(column_key(cell)) for cell in header.columns)
        has_number = any(map(KINDS["number"].fullmatch, header.columns))
        if (
            has_word_over_figures
            or (is_named and not has_number)
            or re.match("#.* ", header.columns[0])
        ):
            return header
        # Where each name has its figure, a row above them without one is a title.
        if any(is_figures) and all(sum(map(bool, cells)) > 1 for _, cells in header.rows):
            sheet = replace(sheet, rows=sheet.rows[-len(header.rows) - 1 :])
    return replace(sheet, columns=_numbers(max(len(cells) for _, cells in sheet.rows)))


def guess_columns(
    table: Table, taken: Collection[int], reading: Reading, advice: str
) -> dict[str, int]:
    """The columns of phrases, ids and aliases, told by what they hold."""
    values = [first_values(table, position) for position in range(len(table.columns))]
    kinds = ["taken" if at in taken else _kind(each) for at, each in enumerate(values)]
    names = [at for kind in ("name", "code", "tag") for at, k in enumerate(kinds) if k == kind]
    first = names[0] if names else 0
    rivals = [at for at in names[1:] if kinds[at] == "name"]
    is_ragged = any(len(values[at]) < len(values[first]) for at in names[1:])
    has_aliases = _is_numbered(table) and (
        is_ragged or any("|" in v for at in rivals for v in values[at])
    )
    if not names or (rivals and not has_aliases and not _is_plain(table)):
        shown = ", ".join(column[:40] for column in table.columns[:12])
        cause = f"has no phrase column (its columns: {shown}). Name it with {advice}"
        raise FileError(table.path, f"{cause}, or by its number if there is no header.")
    wanted = {"phrase": first}
    # A number after the name is more often a count.
    ids = (
        at
        for at, k in enumerate(kinds)
        if (k == "code" and at != first) or (k == "number" and at < first)
    )
    if _is_numbered(table) and (id_at := next(ids, None)) is not None:
        wanted["id"] = id_at
    if has_aliases:
        rest = (at for at in range(first + 1, len(kinds)) if kinds[at] not in ("number", "taken"))
        wanted |= {f"aliases {at}": at for at in rest if at != wanted.get("id")}
    reading.notes.append(
        f"no column is headed phrase, so column {table.columns[first][:40]} is taken, which starts"
        f" with {values[first][0][:40]!r}. For another, set {advice}"
    )
    return wanted


def _is_plain(table: Table) -> bool:
    """Whether this is plain text with no header. A spreadsheet may have an unknown one."""
    return _is_numbered(table) and isinstance(table, DelimitedTable) and not table.is_quoted


def _is_numbered(table: Table) -> bool:
    return table.columns == _numbers(len(table.columns))


def _numbers(width: int) -> list[str]:
    return [str(number) for number in range(1, width + 1)]


def _kinds(sheet: Sheet) -> list[str]:
    return [_kind(first_values(sheet, position)) for position in range(len(sheet.columns))]


def _kind(values: list[str]) -> str:
    """Classify a column as `name`, `number`, `code`, or `tag` (short or repetitive)."""
    if not values:
        return "empty"
    is_repetitive = len(set(values)) <= len(values) / 2
    for kind, pattern in KINDS.items():
        if sum(bool(pattern.fullmatch(value[:200])) for value in values) > NEARLY_ALL * len(values):
            return "tag" if kind == "code" and is_repetitive else kind
    return "tag" if is_repetitive else "name"
