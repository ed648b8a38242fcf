"""Patterns for spaCy's EntityRuler and SpanRuler, as JSON Lines."""

from collections.abc import Sequence

from clicklex.exports.target import Entry, Target, as_lines, quoted


def write(name: str, entries: Sequence[Entry]) -> bytes:
    # spaCy splits "Dr. No" and "dr. no" differently, so even matching on LOWER needs both.
    ids: dict[str, str] = {}
    for phrase, _, _ in entries:
        # EntityRuler joins the label to the id with bars, and splits them at the last ones.
        ids[phrase] = entry_id = phrase.replace("|", "/")
        ids.setdefault(phrase.lower(), entry_id)
    label = quoted(name)
    return as_lines(
        f'{{"label": {label}, "pattern": {quoted(pattern)}, "id": {quoted(entry_id)}}}'
        for pattern, entry_id in ids.items()
    )


PATTERNS = Target(write)
