"""Hashes of word sequences, and a table that finds them, for compiled code."""

import numpy as np

from clicklex.compiled import compiled
from clicklex.translation.sentences import Integers

MISSING = -1
GOLDEN_RATIO = -0x61C8864680B583EB


@compiled
def mix(key: int, value: int) -> int:
    """The hash of a sequence, from the hash of all but its last value. The empty one's is 0."""
    key = (key + value + 1) * GOLDEN_RATIO
    return key ^ (key >> 29 & 0x7FFFFFFFF)


@compiled
def index_keys(keys: Integers) -> Integers:
    """An open-addressed table of (key, the first row that has it)."""
    size = 2
    while size < 2 * len(keys):
        size *= 2
    slots = np.full((size, 2), MISSING)
    for row in range(len(keys) - 1, -1, -1):
        slot = _slot(slots, keys[row])
        slots[slot, 0], slots[slot, 1] = keys[row], row
    return slots


@compiled
def find_key(slots: Integers, key: int) -> int:
    """The first row that has a key, or MISSING."""
    row: int = slots[_slot(slots, key), 1]
    return row


@compiled
def _slot(slots: Integers, key: int) -> int:
    slot = mix(0, key) & (len(slots) - 1)
    while slots[slot, 1] != MISSING and slots[slot, 0] != key:
        slot = (slot + 1) & (len(slots) - 1)
    return slot
