"""Pick the reader for a file of lists, and check its rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from clicklex.errors import ClicklexError, FileError
from clicklex.ingest import limits
from clicklex.ingest.formats import rasa
from clicklex.ingest.formats.rows import is_text
from clicklex.ingest.formats.tables import TABLE_SUFFIXES, is_plain_text, suffixes
from clicklex.ingest.formats.text import TextFile
from clicklex.ingest.formats.tool_files import (
    Record,
    find_format,
    first_object,
    is_project_file,
    tool_records,
)
from clicklex.ingest.lists.columns import SCHEMA, named_columns
from clicklex.ingest.lists.tables import read_tables
from clicklex.ingest.lists.tools import LIST_FORMATS
from clicklex.ingest.reading import Reading, Rule

LIST_SUFFIXES = TABLE_SUFFIXES | rasa.RASA_SUFFIXES | {".xlsx"}
EXTENSIONS = re.compile(r"(\.[a-z]\w*)?(\.(gz|bz2|xz|zst))?$", re.IGNORECASE)
# The attributes by which a token of a spaCy pattern spells a word.
SPELLINGS = ("orth", "text", "lower", "norm")


def read_lists(
    path: Path,
    is_from_folder: bool,
    list_columns: Sequence[str] = (),
    reading: Reading | None = None,
) -> pa.Table | None:
    """A file's rows as `list_name, phrase, id, aliases, line, problem`.

    Returns None for a project file that holds no list. Synonyms of values that the
    file does not list are left in `reading.rules`.
    """
    reading = reading or Reading()
    name = EXTENSIONS.sub("", path.name, count=1) or path.name
    records = _tool_records(path, name, list_columns, reading)
    if records is not None:
        batches = [_entries(records, name, reading)]
        if not batches[0].num_rows and (
            is_from_folder or reading.layout == "Rasa" or reading.rules
        ):
            return batches[0] if reading.rules else None
    elif is_from_folder and is_project_file(path):
        return None
    else:
        batches = list(read_tables(path, name, list_columns, reading))
    rows = _with_problems(pa.concat_tables([SCHEMA.empty_table(), *batches]))
    has_entries = pc.any(pc.not_equal(rows["phrase"], "")).as_py()
    limits.refuse_unusable_rows(path, rows, has_good_rows=bool(has_entries))
    if not has_entries:
        raise FileError(path, "the list is empty")
    return _with_synonyms(rows, reading.rules)


def across_files(rows: pa.Table, readings: Iterable[Reading]) -> pa.Table:
    """All files' rows, with the synonyms that one file gives for another's phrases."""
    for reading in readings:
        rows = _with_synonyms(rows, reading.rules)
        reading.skipped["a synonym of a value that is on no list"] = len(reading.rules)
        if not rows.num_rows:
            raise ClicklexError("The lists hold synonyms, but no lookup table or other entries.")
    return rows


def _with_synonyms(rows: pa.Table, synonyms: list[Rule]) -> pa.Table:
    """Add each phrase's synonyms to its aliases, and remove those from `synonyms`."""
    if not synonyms:
        return rows
    texts = defaultdict(list)
    for synonym in synonyms:
        texts[synonym.name.casefold()].append(synonym.text)
    phrases = [(phrase or "").casefold() for phrase in rows["phrase"].to_pylist()]
    given = zip(phrases, rows["aliases"].to_pylist(), strict=True)
    aliases = [[*(names or []), *texts.get(phrase, [])] for phrase, names in given]
    unlisted = texts.keys() - phrases
    synonyms[:] = [synonym for synonym in synonyms if synonym.name.casefold() in unlisted]
    position, column = rows.column_names.index("aliases"), SCHEMA.field("aliases")
    return rows.set_column(position, column, pa.array(aliases, column.type))


def _tool_records(
    path: Path, name: str, list_columns: Sequence[str], reading: Reading
) -> list[Record] | None:
    if not suffixes(path).isdisjoint(rasa.RASA_SUFFIXES):
        keys = {"lookup": "list_name", "synonym": "synonym_of"}
        examples = rasa.read_examples(path, tuple(keys), reading)
        if examples or ".md" not in suffixes(path):  # Other Markdown may be a list of bullets.
            reading.layout = "Rasa"
            found = (example for example in examples if example.kind in keys)
            return [{keys[e.kind]: e.name, "phrase": e.text, "line": e.line} for e in found]
    if not is_plain_text(path):
        return None
    first = first_object(file := TextFile(path))
    is_named = isinstance(first, dict) and named_columns(list_columns, name).get("phrase") in first
    if is_named or (tool := find_format(first, LIST_FORMATS)) is None:
        return None
    reading.layout = tool.name
    records = list(tool_records(file, tool, "list_name"))
    # A file of one label is named like any other list, unless it has spaCy's stock name.
    labels = {str(record.get("list_name")) for record in records}
    if "spaCy" in tool.name and len(labels) == 1 and "pattern" not in name.lower():
        return [record | {"list_name": name} for record in records]
    return records


def _entries(records: Iterable[Record], name: str, reading: Reading) -> pa.Table:
    entries = []
    for number, record in enumerate(records, start=1):
        phrase, line = _text(record.get("phrase")), record.get("line", number)
        if record.get("skipped") or not phrase:
            reading.skipped["a pattern or a file's name, and no phrase"] += 1
        elif "synonym_of" in record:
            reading.rules.append(Rule("synonym", _text(record["synonym_of"]), phrase, line))
        else:
            names = record["aliases"] if isinstance(record.get("aliases"), list) else []
            entry = {"list_name": _text(record.get("list_name", name)), "phrase": phrase}
            aliases = [alias for alias in map(_text, names) if alias not in ("", phrase)]
            entries.append(
                entry | {"id": _text(record.get("id")) or None, "aliases": aliases, "line": line}
            )
    return pa.Table.from_pylist(entries, SCHEMA)


def _text(value: Any) -> str:
    """A value as text, a pattern of plain words as those words, and anything else as nothing."""
    if isinstance(value, list):
        words = list(map(_word, value))
        return " ".join(words) if all(words) else ""
    return (
        str(value).strip() if isinstance(value, str | int | float) and is_text(str(value)) else ""
    )


def _word(token: Any) -> str:
    attributes = {k.lower(): v for k, v in token.items()} if isinstance(token, dict) else {}
    word = next(filter(None, map(attributes.get, SPELLINGS)), "")
    return _text(word) if isinstance(word, str) and "op" not in attributes else ""


def _with_problems(rows: pa.Table) -> pa.Table:
    """Set `problem` on the rows to reject, and clear their phrase."""
    names, phrases = rows["list_name"].fill_null(""), rows["phrase"]
    faults = {
        limits.too_long("phrase"): pc.greater(pc.utf8_length(phrases), limits.LONGEST["phrase"]),
        "the list name is missing": pc.and_(pc.equal(names, ""), pc.not_equal(phrases, "")),
    }
    causes = (pc.if_else(is_faulty, cause, None) for cause, is_faulty in faults.items())
    problems = pc.coalesce(rows["problem"], *causes)
    phrases = pc.if_else(pc.is_null(problems), phrases, None)
    columns = dict(zip(rows.column_names, rows.columns, strict=True))
    return pa.table({**columns, "phrase": phrases, "problem": problems})
