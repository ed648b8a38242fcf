"""Utterances whose slots are marked in the text, as in `play [heat](film)`: Rasa and tables."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from clicklex.errors import FileError
from clicklex.formats import rasa
from clicklex.formats.tables import read_records
from clicklex.inputs.utterances.utterance import MAX_UTTERANCE_LENGTH, Segment, Utterance, tidied

COLUMNS = {
    "text": ["text", "utterance", "sentence", "query"],
    "domain": ["domain", "intent", "label", "class", "category"],
    "style": ["style"],
}
MARKUP = re.compile(
    r"\[(?P<value>[^\[\]]+)\]"
    r"(?:\((?P<slot>[^:()]+)(?::[^()]*)?\)|(?P<details>\{[^{}]*\}|\[\s*\{[^\[\]]*\]))"
)


def read_rasa(path: Path) -> Iterator[Utterance]:
    """The examples of every intent."""
    for intent, text, line in rasa.read_examples(path, "intent"):
        yield Utterance(line, _segments(path, line, text), intent)


def read_table(path: Path) -> Iterator[Utterance]:
    """Rows of `text, domain` and, if there is one, `style`."""
    for row in read_records(path, COLUMNS, required=["text", "domain"]):
        segments = _segments(path, row["line"], row["text"])
        yield Utterance(row["line"], segments, row["domain"], row.get("style") or None)


def _segments(path: Path, line: int, text: str) -> tuple[Segment, ...]:
    segments, end = [], 0
    # An utterance this long is refused later, so its markup need not be searched.
    for match in MARKUP.finditer(text, 0, 4 * MAX_UTTERANCE_LENGTH):
        slot = match["slot"]
        if slot is None:
            try:
                details = json.loads(match["details"])
                slot = str((details[0] if isinstance(details, list) else details)["entity"])
            except (ValueError, LookupError) as error:
                cause = f'the label of [{match["value"][:40]}] is not JSON with an "entity"'
                raise FileError(path, cause, line) from error
        segments += [Segment(text[end : match.start()]), Segment(match["value"], slot.strip())]
        end = match.end()
    return tidied([*segments, Segment(text[end:])])
