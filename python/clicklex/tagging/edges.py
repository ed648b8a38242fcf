"""Where a value starts and ends in the text as typed. The models only say which words it has.

The training labels vote on whether a sign or a clitic at the edge belongs to a value. With no
votes, a currency sign belongs, and so does the other half of a bracket.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from clicklex.model.folder import Part
from clicklex.tagging.signs import SEPARATOR, gaps_of, kind_of
from clicklex.text.spans import Slot, Span, spans_of
from clicklex.text.tokens import EMOJI, Tokens
from clicklex.text.words import HAS_APOSTROPHE, WordsWithClitics

if TYPE_CHECKING:
    from clicklex.evaluation.examples import Example

FILE = "edges.json"
LEFT, RIGHT = -1, 1
BRACKETS = ("()", "[]", "{}", "“”", "«»", "「」", "『』", "《》", "（）", "【】", '""')
# These end a sentence far more often than a name, so one name's "!" says nothing of another's.
SENTENCE_SIGNS = ".,;:!?…。、，！？"
USUAL_ON_THE_LEFT = re.compile(r"[-+−]?\$|[-+−#.](?=[0-9])")
USUAL_ON_THE_RIGHT = re.compile(r"[$%‰°]")
INITIALS = re.compile(r"(?<!\w)[^\W\d]\.[^\W\d]$")
SIGN_RUN = re.compile(r"[^\s.,!?]+")

# Whether some words are a known value of a slot.
IsKnown = Callable[[list[str], str], bool]


class Value(NamedTuple):
    """Characters of a text that fill a slot. `words` is None for signs alone, such as "$$"."""

    start: int
    end: int
    name: str
    words: Slot | None


class _Choice(NamedTuple):
    """An edge might move out to `place`. The first of `keys` to have votes decides."""

    place: int
    keys: list[str]
    is_usual: bool = False


@dataclass(frozen=True)
class Edges:
    """`votes` holds how many more labels included a sign than left it out."""

    votes: dict[str, int]
    sign_values: dict[str, str]

    @classmethod
    def learn(cls, examples: Sequence[Example]) -> Edges:
        votes: Counter[str] = Counter()
        runs: Counter[str] = Counter()
        tagged_runs: Counter[tuple[str, str]] = Counter()
        for example in examples:
            if (text := example.tokens).is_plain():
                continue
            labels, gaps = example.labelled_spans(), gaps_of(text)
            votes["has apostrophes"] += bool(HAS_APOSTROPHE.search(text.text))
            votes["has separators"] += any(map(SEPARATOR.search, gaps[1:-1]))
            for slot, span in zip(example.slots, spans_of(text, example.slots), strict=True):
                votes[f"separator in|{slot.name}"] += len(_separated(slot, gaps)) > 1
                words = text.words[slot.start : slot.end]
                votes[f"emoji in|{slot.name}"] += any(map(EMOJI.fullmatch, words))
                for label in labels:
                    if label.name == slot.name and label.start < span.end > span.start < label.end:
                        _vote(votes, text, slot, span, label)
            names = {(start, end): name for start, end, name in labels}
            for start, end, run in _sign_runs(text):
                runs[run] += 1
                if name := names.get((start, end)):
                    tagged_runs[run, name] += 1
        return cls(
            {key: count for key, count in sorted(votes.items()) if count},
            {run: name for (run, name), count in tagged_runs.items() if 2 * count > runs[run]},
        )

    def mend(self, text: Tokens, slots: list[Slot], is_known: IsKnown) -> list[Slot]:
        """Take emoji and separators out of values, unless training had them there."""
        if not slots or text.is_plain():
            return slots
        trimmed = [self._without_emoji(text, slot) for slot in slots]
        return self._separate(text, [each for each in trimmed if each.start < each.end], is_known)

    def _without_emoji(self, text: Tokens, slot: Slot) -> Slot:
        if f"emoji in|{slot.name}" in self.votes:
            return slot
        kept = [at for at in range(slot.start, slot.end) if not EMOJI.fullmatch(text.words[at])]
        return Slot(min(kept, default=0), max(kept, default=-1) + 1, slot.name)

    def _separate(self, text: Tokens, slots: list[Slot], is_known: IsKnown) -> list[Slot]:
        """Cut "delta, northwest" in two, unless it is known or training had a value like it."""
        if not SEPARATOR.search(text.text):
            return slots
        gaps, separated = gaps_of(text), []
        for slot in slots:
            pieces = _separated(slot, gaps)
            is_several = (
                len(pieces) > 1
                and f"separator in|{slot.name}" not in self.votes
                and not is_known(text.words[slot.start : slot.end], slot.name)
                and (
                    "has separators" in self.votes
                    or all(is_known(text.words[start:end], name) for start, end, name in pieces)
                )
            )
            separated += pieces if is_several else [slot]
        return separated

    def place(self, text: Tokens, slots: Sequence[Slot], is_known: IsKnown) -> list[Value]:
        """The values of a text, from left to right."""
        spans = spans_of(text, slots)
        values: list[Value] = []
        for slot, span in zip(slots, spans, strict=True):
            span = _with_brackets(text.text, span)
            start, end = (self._edge(text, slot, span, side, is_known) for side in (LEFT, RIGHT))
            if values and start < span.start:
                start = min(max(start, values[-1].end), span.start)
            values.append(Value(start, end, slot.name, slot))
        if self.sign_values:
            values += [
                Value(start, end, self.sign_values[run], None)
                for start, end, run in _sign_runs(text)
                if run in self.sign_values
                and not any(start < value.end and value.start < end for value in values)
            ]
        return sorted(values, key=lambda value: value.start)

    def _edge(self, text: Tokens, slot: Slot, span: Span, side: int, is_known: IsKnown) -> int:
        edge = span.start if side == LEFT else span.end
        if clitic := _clitic(text, slot, span, side):
            inner, bare, (by_word, by_slot) = clitic
            whole = text.words[slot.start : slot.end]
            vote = (
                self.votes.get(by_word)
                or is_known(whole, slot.name) - is_known(bare, slot.name)
                or self.votes.get(by_slot)
                or (-1 if "has apostrophes" in self.votes else 1)
            )
            if vote < 0:
                return inner
        for place, keys, is_usual in _signs(text, slot, span, side):
            if next(filter(None, map(self.votes.get, keys)), is_usual) <= 0:
                break
            edge = place
        return edge

    def to_files(self) -> Part:
        return {FILE: json.dumps({"votes": self.votes, "sign_values": self.sign_values}).encode()}

    @classmethod
    def from_files(cls, part: Part) -> Edges | None:
        """A tagger of format 1 has none. Its values start and end where words do."""
        return cls(**json.loads(part[FILE])) if FILE in part else None


def _vote(votes: Counter[str], text: Tokens, slot: Slot, span: Span, label: Span) -> None:
    span = _with_brackets(text.text, span)
    for side, edge in ((LEFT, label.start), (RIGHT, label.end)):
        choices = list(_signs(text, slot, span, side))
        if clitic := _clitic(text, slot, span, side):
            choices.insert(0, _Choice(clitic[0] + side, clitic[2]))
        for place, keys, _ in choices:
            is_taken = (edge - place) * side >= 0
            votes.update(dict.fromkeys(keys, 1 if is_taken else -1))
            if not is_taken:
                break


def _clitic(
    text: Tokens, slot: Slot, span: Span, side: int
) -> tuple[int, list[str], list[str]] | None:
    """If a value has a clitic on this side: its edge and its words without that, and the keys."""
    position = slot.start if side == LEFT else slot.end - 1
    if not isinstance(text.words, WordsWithClitics) or position not in text.words.parts:
        return None
    elision, stem, ending = text.words.parts[position]
    apostrophes = [each.start() for each in HAS_APOSTROPHE.finditer(text.text, *span[:2])]
    if not (apostrophes and (elision if side == LEFT else ending)):
        return None
    bare = text.words[slot.start : slot.end]
    bare[position - slot.start] = stem + ending if side == LEFT else elision + stem
    keys = [f"clitic|{side}|{slot.name}|{text.words[position]}", f"clitic|{side}|{slot.name}"]
    return apostrophes[0] + 1 if side == LEFT else apostrophes[-1], bare, keys


def _signs(text: Tokens, slot: Slot, span: Span, side: int) -> Iterator[_Choice]:
    """Each sign between a value and the next word, going outward."""
    starts, ends = text.offsets()
    if side == LEFT:
        word, limit = text.words[slot.start], ends[slot.start - 1] if slot.start else 0
        positions = range(span.start - 1, limit - 1, -1)
    else:
        word, limit = text.words[slot.end - 1], [*starts, len(text.text)][slot.end]
        positions = range(span.end, limit)
    passed = ""
    for position in positions:
        passed += (sign := kind_of(text.text[position]))
        # In "5-10", the hyphen is no minus.
        if side == LEFT and sign in "-+−." and position == limit > 0:
            return
        if sign.isspace():
            continue
        keys = [f"word|{side}|{word}|{passed}"]
        if side == LEFT or sign not in SENTENCE_SIGNS:
            keys.append(f"slot|{side}|{slot.name}|{passed}")
        if side == LEFT:
            usual = USUAL_ON_THE_LEFT.match(passed[::-1] + word)
            yield _Choice(position, keys, usual is not None and usual.end() == len(passed))
        else:
            ends_initials = passed == "." and INITIALS.search(text.text, span.start, span.end)
            is_usual = bool(ends_initials or USUAL_ON_THE_RIGHT.fullmatch(passed))
            yield _Choice(position + 1, keys, is_usual)


def _with_brackets(text: str, span: Span) -> Span:
    start, end, name = span
    for opening, closing in map(tuple, BRACKETS):
        inside = text[start:end]
        if opening == closing and inside.count(opening) % 2 == 0:
            continue
        first_closing, last_opening = inside.find(closing), inside.rfind(opening)
        if first_closing >= 0 and opening not in inside[:first_closing]:
            start -= text.endswith(opening, 0, start)
        if last_opening >= 0 and closing not in inside[last_opening + 1 :]:
            end += text.startswith(closing, end)
    return Span(start, end, name)


def _separated(slot: Slot, gaps: list[str]) -> list[Slot]:
    inner = [at for at in range(slot.start + 1, slot.end) if SEPARATOR.search(gaps[at])]
    return [Slot(*bounds, slot.name) for bounds in pairwise([slot.start, *inner, slot.end])]


def _sign_runs(text: Tokens) -> Iterator[tuple[int, int, str]]:
    """Each run of signs outside the words. All currencies are alike."""
    starts, ends = text.offsets()
    for start, end in zip([0, *ends], [*starts, len(text.text)], strict=True):
        for run in SIGN_RUN.finditer(text.text, start, end):
            yield *run.span(), "".join(map(kind_of, run[0]))
