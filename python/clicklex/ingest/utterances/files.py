"""Pick the reader for a file of utterances, and check what it gives."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from clicklex.errors import ClicklexError, FileError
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
from clicklex.ingest.limits import too_long
from clicklex.ingest.paths import in_rasa_project
from clicklex.ingest.reading import Reading, Rule
from clicklex.ingest.utterances import annotations, markup, tables, tagged
from clicklex.ingest.utterances.tools import UTTERANCE_FORMATS
from clicklex.ingest.utterances.utterance import MAX_UTTERANCE_LENGTH, Segment, Utterance, tidied

CONLL_SUFFIXES = frozenset({".bio", ".iob", ".iob2", ".conll"})
UTTERANCE_SUFFIXES = TABLE_SUFFIXES | rasa.RASA_SUFFIXES | CONLL_SUFFIXES | {".in"}
UNREAD_FORMATS = {
    ".lu": "is LUIS's text format. Export the app as JSON.",
    ".ann": "is brat's format. Convert it to CoNLL.",
    ".spacy": "is spaCy's binary format. Save each Doc's text and entities as JSON Lines.",
}
OTHER_MARKUP = re.compile(r"\[.*\]|\{.*\}|</")
MOST_MISTAKES_IN_FULL = 50


def read_utterances(
    path: Path, is_from_folder: bool, reading: Reading | None = None
) -> list[Utterance] | None:
    """A file's utterances. Returns None for a project file that holds none."""
    reading = reading or Reading()
    found = _read(path, is_from_folder, reading)
    if found is None:
        return None
    utterances = list(_checked(path, found, reading))
    # Rasa accepts files with mistyped markup, so skip those lines instead of stopping.
    if reading.mistakes and not (utterances and str(reading.layout).startswith("Rasa")):
        raise ClicklexError("\n".join(_describe(reading.mistakes)))
    reading.skipped["mistyped"] = len(reading.mistakes)
    reading.notes += [f"left out: {each}" for each in _describe(reading.mistakes, path)]
    if not utterances and not str(reading.layout).startswith("Rasa"):
        skipped = "".join(f"; {n:,} left out: {why}" for why, n in reading.skipped.items() if n)
        raise FileError(path, f"holds no utterances{skipped}")
    _note_what_is_unused(utterances, reading)
    return None if is_from_folder and not utterances and not reading.rules else utterances


def _read(path: Path, is_from_folder: bool, reading: Reading) -> Iterable[Utterance] | None:
    kinds = suffixes(path)
    for suffix in kinds & UNREAD_FORMATS.keys():
        raise FileError(path, UNREAD_FORMATS[suffix])
    if path.name == "seq.in":
        return tagged.read_sequences(path, reading)
    if not kinds.isdisjoint(rasa.RASA_SUFFIXES):
        if examples := rasa.read_examples(path, ("intent", "synonym", "regex"), reading):
            reading.layout = "Rasa"
            return _to_utterances(path, _rasa_records(examples), reading)
        if is_from_folder or ".md" not in kinds:  # Rasa's rules, stories and responses.
            return None
        raise FileError(path, f"holds no utterances as Rasa writes them. {tables.ADVICE}")
    if is_plain_text(path):
        first = first_object(file := TextFile(path))
        if tool := find_format(first, UTTERANCE_FORMATS):
            reading.layout = tool.name
            return _to_utterances(path, tool_records(file, tool, "domain"), reading)
        if first is None and (position := tagged.tag_position(file.first_lines)) is not None:
            reading.layout = "CoNLL"
            return tagged.read_conll(file, position, reading)
        if not kinds.isdisjoint(CONLL_SUFFIXES) and file.first_lines:
            raise FileError(path, "has no tags such as O or B-film first or last on its lines")
        is_table = isinstance(first, dict) and tables.has_text(list(first))
        is_lookup = ".txt" in kinds and in_rasa_project(path)
        if is_from_folder and not is_table and (is_lookup or is_project_file(path)):
            return None
    return _to_utterances(path, tables.table_records(path, reading), reading)


def _rasa_records(examples: Iterable[rasa.Example]) -> Iterator[Record]:
    for example in examples:
        if example.kind == "intent":
            yield {
                "domain": example.name,
                "text": example.text,
                "line": example.line,
                "has_markup": True,
            }
        elif example.kind != "lookup":
            yield example._asdict()


def _to_utterances(path: Path, records: Iterable[Record], reading: Reading) -> Iterator[Utterance]:
    """Records as utterances. In a JSON document, a record's number stands in for its line."""
    for number, record in enumerate(records, start=1):
        line = record.get("line", number)
        if record.get("skipped"):
            reading.skipped[record["skipped"]] += 1
        elif "kind" in record:
            name, text = (_valid(record.get(key, "")) for key in ("name", "text"))
            reading.rules.append(Rule(record["kind"], name, text, line))
        else:
            domain = annotations.domain_of(record.get("domain"), reading.remarks)
            try:
                if domain or not record.get("needs_domain"):
                    yield Utterance(
                        line, _segments(record, reading), domain, record.get("style") or None
                    )
                else:
                    reading.skipped["no label"] += 1
            except ValueError as error:
                cause = str(error) if "line" in record else f"record {number}: {error}"
                reading.mistakes.append(FileError(path, cause, record.get("line")))


def _segments(record: Record, reading: Reading) -> tuple[Segment, ...]:
    if "parts" in record:
        parts = ((part["text"] or "", part["slot"]) for part in record["parts"])
        return tidied(Segment(_valid(text), str(slot) if slot else None) for text, slot in parts)
    text, slots = _valid(record.get("text", "")), record.get("slots")
    if not text.strip():
        raise ValueError("the text is missing")
    # Markup may take more room than the text, whose own length is checked later.
    if max(len(text), len(str(slots)) // 4) > 4 * MAX_UTTERANCE_LENGTH:
        raise ValueError(too_long("utterance"))
    segments = annotations.annotated(text, slots or [], reading.remarks)
    if not record.get("has_markup"):
        return segments
    if not any(segment.slot for segment in segments):
        return markup.from_markup(text.strip(), reading.remarks, is_strict=slots is None)
    if markup.MARKUP.search(text):
        raise ValueError("slots are marked both in the text and in a column; keep one")
    return segments


def _valid(text: object) -> str:
    """Half of a surrogate pair is legal JSON, but not text."""
    return str(text).encode(errors="replace").decode()


def _checked(path: Path, utterances: Iterable[Utterance], reading: Reading) -> Iterator[Utterance]:
    for utterance in utterances:
        labels = (label for _, *labels in utterance.segments for label in labels if label)
        if len(utterance.text) > MAX_UTTERANCE_LENGTH:
            reading.mistakes.append(FileError(path, too_long("utterance"), utterance.line))
        elif not is_text(f"{utterance.domain}{''.join(labels)}"):
            reading.mistakes.append(FileError(path, "a label is not valid text", utterance.line))
        else:
            yield utterance


def _describe(mistakes: list[FileError], known_path: Path | None = None) -> list[str]:
    """Messages for the first mistakes, then the line numbers of the rest."""
    mistakes = sorted(mistakes, key=lambda mistake: mistake.line or 0)
    shown = [str(each).removeprefix(f"{known_path}, ") for each in mistakes[:MOST_MISTAKES_IN_FULL]]
    if rest := mistakes[MOST_MISTAKES_IN_FULL:]:
        lines = "".join(f" {each.line}" for each in rest[:1000] if each.line)
        shown.append(f"and {len(rest):,} more" + (lines and f", on the lines{lines}"))
    return shown


def _note_what_is_unused(utterances: list[Utterance], reading: Reading) -> None:
    slots = [segment for each in utterances for segment in each.segments if segment.slot]
    if groups := sum(bool(slot.group) for slot in slots):
        reading.notes.append(
            f"kept in the schema raw, but not applied by any model: groups ({groups:,})"
        )
    bracketed = sum(bool(OTHER_MARKUP.search(each.text[:300])) for each in utterances)
    if not slots and bracketed > len(utterances) / 2:
        reading.notes.append("its brackets are kept as text. A slot is written [heat](film)")
