"""A segment's context is the word before it together with the word after it: "play ... by"."""

import numpy as np

from clicklex.compiled import compiled
from clicklex.hashing import MISSING, MIXER, Integers, find_key
from clicklex.tagging.keys import Keys
from clicklex.tagging.lattice import Indices

LONGEST_SEGMENT = 8
# Stands for a word beyond either end of the text.
EDGE = -1


@compiled
def context_keys(words: Keys, bounds: Indices, firsts: Indices, lengths: Indices) -> Keys:
    """The key of each of some segments, which start at the rows `firsts` of a batch."""
    keys = np.empty(len(firsts), np.int64)
    for at, text in enumerate(np.searchsorted(bounds, firsts, side="right") - 1):
        keys[at] = _key(words, bounds[text], bounds[text + 1], firsts[at], lengths[at])
    return keys


@compiled
def find_contexts(words: Keys, bounds: Indices, slots: Integers, keys: Keys) -> Indices:
    """The segments whose key is in a hash table: their texts, first words, lengths and keys."""
    found, count = np.empty((len(words) * LONGEST_SEGMENT, 4), np.int64), 0
    for text in range(len(bounds) - 1):
        start, end = bounds[text], bounds[text + 1]
        for first in range(start, end):
            for length in range(1, min(LONGEST_SEGMENT, end - first) + 1):
                key = _key(words, start, end, first, length)
                if find_key(slots, keys, key) != MISSING:
                    found[count] = text, first - start, length, key
                    count += 1
    return found[:count].T


@compiled
def _key(words: Keys, start: int, end: int, first: int, length: int) -> int:
    before = words[first - 1] if first > start else EDGE
    after = words[first + length] if first + length < end else EDGE
    return int((before * MIXER + after) * MIXER)
