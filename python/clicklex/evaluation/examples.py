"""Labelled utterances as models take them, from the warehouse or from a test file."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from clicklex.ingest.paths import find_files, is_data
from clicklex.ingest.reading import Reading
from clicklex.ingest.utterances.files import UTTERANCE_SUFFIXES, read_utterances
from clicklex.text.spans import Slot, Span, slots_at, spans_of
from clicklex.text.tokens import Tokens, tokenize
from clicklex.warehouse.database import Database, connected

UTTERANCES = """
    select
        utterance_id,
        utterances.text,
        utterances.domain,
        utterances.style,
        utterances.is_tagged,
        list((start_offset, end_offset, slot)) filter (slot is not null) as spans
    from utterances
    left join utterance_slots using (utterance_id)
    group by all
    order by utterance_id
"""


class Example(NamedTuple):
    """A labelled utterance. Unless `is_tagged`, its file marks no slots, so it may hide some."""

    tokens: Tokens
    domain: str | None = None
    slots: tuple[Slot, ...] = ()
    is_tagged: bool = True
    style: str | None = None
    utterance_id: int | None = None
    spans: tuple[Span, ...] = ()
    # From a test file: the spans that have a role or name an entry, each with those two.
    roles_and_entries: tuple[tuple[Span, str | None, str | None], ...] = ()

    def labelled_spans(self) -> list[Span]:
        """The labels as they were written. With only `slots`, they are whole words."""
        return list(self.spans) or spans_of(self.tokens, self.slots)


@connected
def load_examples(warehouse: Database) -> list[Example]:
    """Every utterance in the warehouse, in a fixed order."""
    return [
        _example(text, spans or (), domain, is_tagged, style)._replace(utterance_id=utterance_id)
        for utterance_id, text, domain, style, is_tagged, spans in warehouse.connection.execute(
            UTTERANCES
        ).fetchall()
    ]


def read_examples(path: Path) -> list[Example]:
    """The utterances of a file or a folder, in any format that `clicklex build` reads."""
    examples = []
    for file in find_files([str(path)], UTTERANCE_SUFFIXES):
        if not is_data(file, UTTERANCE_SUFFIXES):
            continue
        utterances = read_utterances(*file, reading := Reading()) or []
        for reason, count in (+reading.skipped).items():
            logging.getLogger("clicklex").warning("%s: %d left out: %s", file.path, count, reason)
        is_tagged = any(utterance.spans for utterance in utterances)
        for each in utterances:
            example = _example(each.text, each.spans, each.domain, is_tagged, each.style)
            values = (segment for segment in each.segments if segment.slot)
            given = tuple(
                (span, value.role, value.value)
                for span, value in zip(example.spans, values, strict=True)
                if value.role or value.value
            )
            examples.append(example._replace(roles_and_entries=given))
    return examples


def _example(
    text: str,
    spans: Iterable[tuple[int, int, str]],
    domain: str | None,
    is_tagged: bool,
    style: str | None,
) -> Example:
    tokens = tokenize(text)
    written = tuple(sorted(_without_outer_spaces(text, *span) for span in spans))
    return Example(tokens, domain, slots_at(tokens, written), is_tagged, style, spans=written)


def _without_outer_spaces(text: str, start: int, end: int, name: str) -> Span:
    value = text[start:end]
    start += len(value) - len(value.lstrip())
    return Span(start, start + len(value.strip()), name)
