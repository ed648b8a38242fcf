"""Tables with a row for each utterance, as doccano, Prodigy, MASSIVE and people write them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from clicklex.errors import FileError
from clicklex.ingest.formats.json_values import parse_cell
from clicklex.ingest.formats.nested import NestedColumns
from clicklex.ingest.formats.rows import Table
from clicklex.ingest.formats.tables import (
    column_key,
    complete_records,
    find_columns,
    match_columns,
    open_table,
)
from clicklex.ingest.formats.tool_files import Record
from clicklex.ingest.reading import Reading
from clicklex.ingest.utterances import annotations, tagged
from clicklex.ingest.utterances.utterance import MAX_UTTERANCE_LENGTH

TEXTS = ["annot_utt", "sentence_annotation", "text", "utterance", "sentence", "query", "utt"]
TEXTS += ["data", "tokens", "words"]
SLOTS = ["entities", "slots", "spans"]
# One of these that holds spans or tags is read as slots instead.
DOMAINS = ["domain", "intent", "label", "class", "category", "labels", "cats", "accept", "intents"]
MAYBE_SLOTS = ["annotations", "ner", "ner_tags", "tags"]
COLUMNS = {"text": TEXTS} | {
    name: [name] for name in [*SLOTS, *DOMAINS, *MAYBE_SLOTS, "style", "answer"]
}
ADVICE = "Save it as CSV with the columns text and intent, and write slots as [heat](film)."


def has_text(header: list[str]) -> bool:
    """Whether columns include the text, and one of its labels."""
    found = match_columns(header, COLUMNS).keys() - {"style", "answer"}
    return "text" in found and len(found) > 1


def table_records(path: Path, reading: Reading) -> Iterator[Record]:
    """Rows of `text`, with a `domain`, `slots` or both, and perhaps a `style`."""
    table = open_table(path, has_text)
    present = _top_columns(table)
    if not has_text(present):
        shown = ", ".join(column[:40] for column in present[:12])
        missing = "domain" if "text" in match_columns(present, COLUMNS) else "text"
        raise FileError(path, f"has no {missing} column (its columns: {shown}). {ADVICE}")
    if isinstance(table, NestedColumns):  # A key may first occur late in the file.
        spelled = {column_key(column): column for column in present}
        for name in [*spelled, *COLUMNS.keys() - {"text"}]:
            table.expect(spelled.get(column_key(name), name), is_whole=True)
    wanted = find_columns(table, COLUMNS, ["text"])
    # Offsets count from the start of the text as it was saved.
    rows = list(complete_records(table, wanted, untrimmed=["text"], mistakes=reading.mistakes))
    cells = {name: [_value(row[name]) for row in rows] for name in wanted if name != "text"}
    filled = [name for name in cells if any(each != "" for each in cells[name])]
    slots = [name for name in filled if name in SLOTS or _holds_slots(cells[name])]
    domains = [name for name in DOMAINS if name in filled and name not in slots]
    domains.sort(key=lambda name: not any(each or each == 0 for each in cells[name]))
    if not slots and not domains and not set(map(column_key, present)) & {*SLOTS, *DOMAINS}:
        raise FileError(path, f"has no labels that can be read: tags must be names. {ADVICE}")

    taken = {"text": "text", "domain": next(iter(domains), ""), "slots": next(iter(slots), "")}
    reading.columns = {
        role: table.columns[wanted[name]].strip() for role, name in taken.items() if name
    }
    # A cell that was left blank is a mistake. A tool writes an empty list for "not yet labelled".
    needs_domain = not slots and not set(map(column_key, present)) & set(SLOTS)
    is_words = column_key(reading.columns["text"]) in ("tokens", "words")
    for index, row in enumerate(rows):
        domain = cells[domains[0]][index] if domains else ""
        words = _value(row["text"]) if is_words else None
        is_rejected = row.get("answer") in annotations.REJECTIONS
        if (
            domain == ""
            and needs_domain
            and not is_rejected
            and not isinstance(table, NestedColumns)
        ):
            reading.mistakes.append(FileError(path, "the domain is missing", row["line"]))
        yield {
            "line": row["line"],
            "text": " ".join(map(str, words)) if isinstance(words, list) else row["text"],
            "domain": domain,
            "slots": next((cells[name][index] for name in slots if row[name]), None),
            "style": row.get("style"),
            "has_markup": True,
            "needs_domain": needs_domain,
            "skipped": is_rejected and f"the annotator's answer is {row['answer']}",
        }


def _top_columns(table: Table) -> list[str]:
    if isinstance(table, NestedColumns):
        return list(dict.fromkeys(key_path[0] for key_path in table.key_paths if key_path))
    return table.columns


def _value(cell: str) -> Any:
    with suppress(ValueError):
        if cell.startswith(("[", "{", "(")) and len(cell) <= 4 * MAX_UTTERANCE_LENGTH:
            value = parse_cell(cell)
            return value if isinstance(value, list | dict) else cell
    return cell


def _holds_slots(cells: list[Any]) -> bool:
    """Whether a column holds spans, or a tag for each word."""
    lists = [cell.split() if isinstance(cell, str) else cell for cell in cells]
    items = [item for each in lists if isinstance(each, list) for item in each]
    if any(isinstance(item, list | tuple | dict) for item in items):
        return True
    is_tags = all(tagged.TAG.fullmatch(str(item)) for item in items)
    return is_tags and "O" in items and len(items) > len(cells)
