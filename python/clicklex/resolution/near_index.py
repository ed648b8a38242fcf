"""Find the strings that may be one edit from a text, by symmetric deletion.

Two strings are one edit apart only if dropping at most one letter from each makes them equal. So
the index holds a hash of each string, and of the string without each of its letters. Spaces do not
count. The hashes are polynomial, so that any stretch of a text, less any letter, takes one step.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.compiled import compiled
from clicklex.hashing import MIXER

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# A longer string is found only as a whole text. This bounds the stretches of a text to try.
LONGEST_STRETCH = 48
# Dropping a letter from a shorter string leaves too little to tell it by.
FEWEST_LETTERS = 4
# Fewer letters of everyday words are too often near a name by chance: "all time", "Fall Time".
FEWEST_SURE_LETTERS = 9
# A slot of the table is the high bits of a hash, then the string's row plus one.
ROW_MASK = (1 << 28) - 1
SPACE, LINE_BREAK = ord(" "), ord("\n")


class Letters(NamedTuple):
    """Strings of words, with no spaces."""

    hashes: Numbers  # Of all the letters before each position.
    powers: Numbers
    word_starts: Numbers  # Positions of letters, and last the end.
    string_starts: Numbers  # Positions of words, and last the end.


class Table(NamedTuple):
    slots: Numbers
    # A Bloom filter, which fits the processor's cache and turns most hashes away.
    bloom: Numbers
    fewest_letters: int


class NearIndex:
    """Strings of normalised words. What it finds are candidates, which may be two edits off."""

    def __init__(self, strings: Sequence[str], fewest_letters: int = FEWEST_LETTERS) -> None:
        """No letter is dropped from a string that has fewer than `fewest_letters`."""
        self._table = _build(_letters(strings), fewest_letters)

    def near(self, strings: Sequence[str]) -> list[list[int]]:
        """The rows that are near each of these strings."""
        found: list[list[int]] = [[] for _ in strings]
        for string, row in _near_wholes(self._table, _letters(strings)).tolist():
            found[string].append(row)
        return found

    def near_stretches(
        self, texts: Sequence[str], is_doubtful: Flags, is_unsure: Flags, matched_to: Numbers
    ) -> Numbers:
        """Each stretch of words that is near a string, as its text, start, end and the row.

        The arrays have a value for each word of the batch. Only a doubtful word is tried for a
        wrong or extra letter. A stretch with none must be long. Each must have an unsure word, and
        end beyond the `matched_to` of its first word, which is a position in the batch.
        """
        letters = _letters(texts)
        if {len(is_doubtful), len(is_unsure), len(matched_to)} != {len(letters.word_starts) - 1}:
            raise ValueError("there must be a value for each word")
        return _near_stretches(self._table, letters, is_doubtful, is_unsure, matched_to)


def _letters(strings: Sequence[str]) -> Letters:
    joined = "\n".join([*strings, ""]).encode("utf-32-le", "replace")
    return _hash_letters(np.frombuffer(joined, np.uint32))


@compiled
def _hash_letters(characters: NDArray[np.uint32]) -> Letters:
    hashes = np.zeros(len(characters) + 1, np.int64)
    word_starts, string_starts = np.zeros_like(hashes), np.zeros_like(hashes)
    letters = words = strings = longest = 0
    for character in characters:
        if character not in (SPACE, LINE_BREAK):
            hashes[letters + 1] = (hashes[letters] + character) * MIXER
            letters += 1
        elif letters > word_starts[words]:
            words += 1
            word_starts[words] = letters
        if character == LINE_BREAK:
            longest = max(longest, letters - word_starts[string_starts[strings]])
            strings += 1
            string_starts[strings] = words
    powers = np.ones(longest + 1, np.int64)
    for exponent in range(longest):
        powers[exponent + 1] = powers[exponent] * MIXER
    return Letters(hashes, powers, word_starts[: words + 1], string_starts[: strings + 1])


@compiled
def _hash(hashes: Numbers, powers: Numbers, start: int, end: int, dropped: int) -> int:
    """Of the letters from `start` up to `end`, less the one at `dropped` unless that is `end`."""
    value: int = hashes[dropped] - hashes[start] * powers[dropped - start]
    if dropped < end:
        value = (value - hashes[dropped + 1]) * powers[end - dropped - 1] + hashes[end]
    return (value ^ value >> 32) * MIXER


@compiled
def _bloom_bits(key: int) -> int:
    return 1 << (key >> 16 & 63) | 1 << (key >> 22 & 63)


@compiled
def _build(letters: Letters, fewest: int) -> Table:
    hashes, powers, word_starts, string_starts = letters
    size = 16 << int(np.log2((word_starts[-1] + len(string_starts)) // 6 + 1))
    slots, bloom = np.zeros(size, np.int64), np.zeros(size // 8, np.int64)
    for row in range(len(string_starts) - 1):
        start, end = word_starts[string_starts[row]], word_starts[string_starts[row + 1]]
        for dropped in range(start if end - start >= fewest else end, end + (start < end)):
            key = _hash(hashes, powers, start, end, dropped)
            bloom[key >> 32 & len(bloom) - 1] |= _bloom_bits(key)
            slot, content = key >> 32 & size - 1, key & ~ROW_MASK | row + 1
            while slots[slot] and slots[slot] != content:
                slot = slot + 1 & size - 1
            slots[slot] = content
    return Table(slots, bloom, fewest)


@compiled
def _add_rows(slots: Numbers, key: int, found: list[int]) -> None:
    slot = key >> 32 & len(slots) - 1
    while slots[slot]:
        if slots[slot] & ~ROW_MASK == key & ~ROW_MASK:
            found.append((slots[slot] & ROW_MASK) - 1)
        slot = slot + 1 & len(slots) - 1


@compiled
def _near_wholes(table: Table, letters: Letters) -> Numbers:
    hashes, powers, word_starts, string_starts = letters
    rows, found = [0][:0], [0][:0]
    for string in range(len(string_starts) - 1):
        start, end = word_starts[string_starts[string]], word_starts[string_starts[string + 1]]
        for dropped in range(start if end - start >= table.fewest_letters else end, end + 1):
            key = _hash(hashes, powers, start, end, dropped)
            if not _bloom_bits(key) & ~table.bloom[key >> 32 & len(table.bloom) - 1]:
                _add_rows(table.slots, key, rows)
        while rows:
            found.extend((string, rows.pop()))
    return np.array(found).reshape(-1, 2)


@compiled
def _near_stretches(
    table: Table, letters: Letters, is_doubtful: Flags, is_unsure: Flags, matched_to: Numbers
) -> Numbers:
    hashes, powers, word_starts, string_starts = letters
    slots, bloom, fewest = table
    rows, found = [0][:0], [0][:0]
    droppable = np.empty(LONGEST_STRETCH + 1, np.int64)
    for text in range(len(string_starts) - 1):
        offset, beyond = string_starts[text], string_starts[text + 1]
        for first in range(offset, beyond):
            start, count, has_unsure = word_starts[first], 0, False
            for last in range(first, beyond):
                end = word_starts[last + 1]
                if end - start > LONGEST_STRETCH:
                    break
                if is_doubtful[last]:
                    for letter in range(word_starts[last], end):
                        droppable[count] = letter
                        count += 1
                has_unsure |= is_unsure[last]
                is_long = last > first and end - start >= FEWEST_SURE_LETTERS
                if last < matched_to[first] or not has_unsure or not (count or is_long):
                    continue
                droppable[count] = end
                for choice in range(0 if end - start >= fewest else count, count + 1):
                    key = _hash(hashes, powers, start, end, droppable[choice])
                    if not _bloom_bits(key) & ~bloom[key >> 32 & len(bloom) - 1]:
                        _add_rows(slots, key, rows)
                while rows:
                    found.extend((text, first - offset, last + 1 - offset, rows.pop()))
    return np.array(found).reshape(-1, 4)
