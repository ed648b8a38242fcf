"""More examples where there are few: the same utterances, with other values in them.

Otherwise a small bot learns its values by heart, and takes a name to be as short as those.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from random import Random

import numpy as np

from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.tagging.long_names import LEAST_WEIGHT
from clicklex.text.spans import Slot, spans_of
from clicklex.text.tokens import tokenize
from clicklex.text.words import HAS_UNSPACED

# Utterances are copied until there are about this many.
ENOUGH_EXAMPLES, MOST_COPIES = 1000, 6
# A slot with fewer values than this gets the rest from its lists.
ENOUGH_VALUES = 100
LONGEST_NAME = 24
# How many listed names to add for each length beyond the slot's longest label.
NAMES_PER_LENGTH = 4


def substituted(
    examples: Sequence[Example], lexicon: Lexicon, lists_of_slots: Mapping[str, Sequence[str]]
) -> list[Example]:
    """New examples, whose values are those of other utterances or of the slots' lists."""
    draw = Random(0)
    uses: dict[str, list[tuple[Example, int]]] = defaultdict(list)
    for example in examples:
        for number, slot in enumerate(example.slots):
            uses[slot.name].append((example, number))

    new = []
    for example in [*examples] * min(ENOUGH_EXAMPLES // len(examples), MOST_COPIES):
        for number, slot in enumerate(example.slots):
            other, its_number = draw.choice(uses[slot.name])
            [(start, end, _)] = spans_of(other.tokens, [other.slots[its_number]])
            example = with_value(example, number, other.tokens.text[start:end])
        new.append(example)

    for slot_name, names in _listed_names(lexicon, lists_of_slots).items():
        if places := uses[slot_name]:
            slots = [example.slots[number] for example, number in places]
            chosen = _longer(names, max(slot.end - slot.start for slot in slots), draw)
            turns = cycle(draw.sample(names, min(len(names), ENOUGH_VALUES)))
            chosen += islice(turns, max(ENOUGH_VALUES - len(places), 0))
            new += [with_value(*draw.choice(places), _spelled(words)) for words in chosen]
    return new


def _longer(names: list[list[str]], longest: int, draw: Random) -> list[list[str]]:
    by_length = defaultdict(list)
    for words in names:
        if len(words) > longest:
            by_length[len(words)].append(words)
    return [
        words for each in by_length.values() for words in draw.choices(each, k=NAMES_PER_LENGTH)
    ]


def _listed_names(
    lexicon: Lexicon, lists_of_slots: Mapping[str, Sequence[str]]
) -> dict[str, list[list[str]]]:
    if not any(lists_of_slots.values()):
        return {}
    entries = np.flatnonzero(lexicon.scores[:, 0] >= LEAST_WEIGHT)
    by_list = defaultdict(list)
    for number, words in zip(
        lexicon.lists[entries].tolist(), lexicon.words_of(entries), strict=True
    ):
        if len(words) <= LONGEST_NAME:
            by_list[lexicon.list_names[number]].append(words)
    return {
        slot: names
        for slot, lists in lists_of_slots.items()
        if (names := [words for name in lists for words in by_list[name]])
    }


def _spelled(words: list[str]) -> str:
    return ("" if all(map(HAS_UNSPACED.match, words)) else " ").join(words)


def with_value(example: Example, number: int, value: str) -> Example:
    """The example with another value in one slot, unless that would run into its neighbours."""
    old, (text, words) = example.slots[number], example.tokens
    place, value_words = spans_of(example.tokens, [old])[0], tokenize(value).words
    tokens = tokenize(text[: place.start] + value + text[place.end :])
    if tokens.words != [*words[: old.start], *value_words, *words[old.end :]] or not value_words:
        return example
    growth = len(tokens.words) - len(words)
    slots = [
        Slot(start + growth * (start > old.start), end + growth * (end >= old.end), name)
        for start, end, name in example.slots
    ]
    return Example(tokens, example.domain, tuple(slots))
