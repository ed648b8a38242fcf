"""Standoff annotations: slots given as offsets, values or tags beside the text, and domains."""

import re
from collections import Counter
from typing import Any, NamedTuple

from clicklex.ingest.utterances import tagged
from clicklex.ingest.utterances.utterance import Segment, tidied

# What other tools call the parts of a slot.
NAME_KEYS = ("entity", "label", "labels", "slot", "slot_name", "type", "category", "name")
START_KEYS = ("start", "start_offset", "startPos", "offset")
END_KEYS = ("end", "end_offset")
SURFACE_KEYS = ("text", "body")
HALF_A_WORD = re.compile(r"[A-Za-zÀ-ӿ]{2}")
OVERLAPPING = "slots left out, as they overlap an earlier or longer one"
REJECTIONS = ("reject", "ignore")
FORMS = (
    'JSON such as [{"entity": "film", "start": 5, "end": 9}] or {"film": "heat"},'
    " or a tag such as B-film for each word"
)


class Span(NamedTuple):
    """A slot's place in a text, and the record that gave it."""

    start: int
    end: int
    slot: str
    record: dict[str, Any]


def annotated(text: str, slots: Any, remarks: Counter[str]) -> tuple[Segment, ...]:
    """The text, cut as `slots` says. ValueError names what is wrong with them."""
    entries = slots.split() if isinstance(slots, str) else slots
    entries = list(entries.items()) if isinstance(entries, dict) else entries
    if not isinstance(entries, list):
        raise ValueError(f"the slots must be {FORMS}")
    if entries and all(isinstance(each, str) for each in entries):
        return _from_tags(text, entries)
    spans: list[Span] = []
    for record in map(_as_record, filter(None, entries)):
        if record.get("answer") in REJECTIONS:
            remarks["slots left out, as the annotator rejected them"] += 1
        elif span := _span(text, record, spans, remarks):
            spans.append(span)
    return _cut(text, spans, remarks)


def details(record: dict[str, Any], text: str) -> tuple[str | None, ...]:
    """A slot's role, its group, and its value if that is not its text."""
    role, group, value = (_scalar(record.get(key)) for key in ("role", "group", "value"))
    return role, group, None if value == text.strip() else value


def domain_of(labels: Any, remarks: Counter[str]) -> str | None:
    """One name for a label, a list of them, or labels with their scores."""
    if isinstance(labels, dict):
        likely = [
            k for k, score in labels.items() if isinstance(score, int | float) and score >= 0.5
        ]
        labels = labels.get("name", likely)
    names = sorted(
        set(filter(None, map(_scalar, labels if isinstance(labels, list) else [labels])))
    )
    remarks["utterances with several labels, which are joined by +"] += len(names) > 1
    return "+".join(names) or None


def _scalar(value: Any) -> str | None:
    return str(value).strip() or None if isinstance(value, str | int | float) else None


def _first(record: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((record[key] for key in keys if record.get(key) not in (None, "", [])), None)


def _from_tags(text: str, tags: list[str]) -> tuple[Segment, ...]:
    if not all(map(tagged.TAG.fullmatch, tags)):
        raise ValueError(f"the slots must be {FORMS}")
    if len(tags) != len(words := text.split()):
        raise ValueError(f"there are {len(tags)} tags for {len(words)} words")
    return tagged.from_tags(zip(words, tags, strict=True))


def _as_record(entry: Any) -> dict[str, Any]:
    match entry:
        case dict():
            return entry
        case [start, end, name]:
            return {"start": start, "end": end, "entity": name}
        case [name, None | ""]:  # A table of all slots, of which this one is not filled.
            return {"entity": name, "text": ""}
        case [name, value]:
            return {"entity": name, "text": value}
    raise ValueError(f"the slots must be {FORMS}")


def _span(
    text: str, record: dict[str, Any], taken: list[Span], remarks: Counter[str]
) -> Span | None:
    name = _first(record, NAME_KEYS)
    name = _scalar(name[0] if isinstance(name, list) else name)
    surface = _scalar(_first(record, SURFACE_KEYS))
    stated = surface or _scalar(record.get("value"))
    has_end = _first(record, (*END_KEYS, "endPos", "length")) is not None
    if name and _first(record, START_KEYS) is not None and (has_end or not stated):
        start, end = _offsets(record)
        if stated and (place := _corrected(text, start, end, stated, is_surface=bool(surface))):
            remarks["slots moved to their stated text, which their offsets missed"] += 1
            start, end = place
        if not 0 <= start < end <= len(text):
            raise ValueError(f"the slot {name[:40]} lies outside the text, at {start} to {end}")
        remarks["slots whose offsets cut a word"] += _cuts_a_word(text, start, end)
        return Span(start, end, name, record)
    if name and stated:
        free = (
            (start, end)
            for start, end in _places(text, stated)
            if all(end <= other.start or other.end <= start for other in taken)
        )
        if place := next(free, None):
            return Span(*place, name, record)
        raise ValueError(f"the slot value {stated[:40]!r} is not in the text")
    if name and record.get("text") == "":
        return None
    raise ValueError(f"the slots must be {FORMS}")


def _offsets(record: dict[str, Any]) -> tuple[int, int]:
    start = _offset(_first(record, START_KEYS))
    if "endPos" in record:  # LUIS gives the last character, and not the one after it.
        return start, _offset(record["endPos"]) + 1
    if (end := _first(record, END_KEYS)) is None:
        return start, start + _offset(record.get("length"))
    return start, _offset(end)


def _offset(value: Any) -> int:
    if not (digits := re.fullmatch(r"(\d{1,9})(\.0)?", str(value))):
        raise ValueError("a slot's start and end must be whole numbers from 0 up")
    return int(digits[1])


def _places(text: str, value: str) -> list[tuple[int, int]]:
    """Where a value stands, first as whole words and then anywhere."""
    escaped = re.escape(value[: len(text) + 1])
    patterns = (rf"(?<!\w){escaped}(?!\w)", escaped)
    return [found.span() for each in patterns for found in re.finditer(each, text, re.IGNORECASE)]


def _corrected(
    text: str, start: int, end: int, stated: str, is_surface: bool
) -> tuple[int, int] | None:
    """Where the stated text is, if the offsets miss it: some tools count bytes, or UTF-16 units."""
    found = text[start:end]
    if found.casefold().split() == stated.casefold().split() and end <= len(text):
        return None
    places = _places(text, stated)
    if is_surface and not places:
        raise ValueError(f"the offsets give {found[:40]!r}, and {stated[:40]!r} is not in the text")
    if not places:
        return None

    def distance(place: tuple[int, int]) -> int:
        before = text[: place[0]]
        units = (
            len(before.encode("utf-16-le", "replace")) // 2,
            len(before.encode(errors="replace")),
        )
        return min(abs(count - start) for count in (len(before), *units))

    nearest = min(places, key=distance)
    # A `value` may be a synonym of the words at the offsets, as "New York" is of "NYC".
    is_words = found == found.strip() and not _cuts_a_word(text, start, end)
    is_shifted = len(found) == len(stated) or (nearest[0] != start and distance(nearest) == 0)
    is_words &= found.isascii() or nearest[0] != start  # Chinese has no spaces to tell by.
    return nearest if is_surface or is_shifted or end > len(text) or not is_words else None


def _cuts_a_word(text: str, start: int, end: int) -> bool:
    return bool(
        HALF_A_WORD.search(f"{text[max(start - 1, 0) : start + 1]} {text[end - 1 : end + 1]}")
    )


def _cut(text: str, spans: list[Span], remarks: Counter[str]) -> tuple[Segment, ...]:
    segments, last = [], Span(0, 0, "", {})
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if span.start < last.end:
            remarks[OVERLAPPING] += span[:3] != last[:3]
            continue
        words = text[span.start : span.end]
        slot = Segment(words, span.slot, *details(span.record, words))
        segments += [Segment(text[last.end : span.start]), slot]
        last = span
    return tidied([*segments, Segment(text[last.end :])])
