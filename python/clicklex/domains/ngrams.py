"""Number the n-grams of a training set, and find them in a batch of texts."""

from __future__ import annotations

import json
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import chain, count, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.text.tokens import Texts

Indices = NDArray[np.int64]

FRAGMENT_LENGTHS = range(2, 6)
# Both limits keep the cost of a very long line in proportion to its length.
PAIR_REACH = 12
LONGEST_WORD = 200
# The fragments of this many of the commonest words are found once, when a model is opened.
COMMON_WORDS = 10_000

# An n-gram of words is one integer, its family and then up to three word numbers, so that NumPy can
# form and look up a whole batch of them at once.
WORD_BITS = 20
FAMILY_SHIFT = 3 * WORD_BITS
UNKNOWN, EDGE, FIRST_WORD = range(3)


class Family(IntEnum):
    """The families of n-gram. Bigrams and trigrams take in the edges of the text."""

    WORD = 0
    BIGRAM = 1
    TRIGRAM = 2
    PAIR = 3  # Two words of a text, in either order and not always side by side.
    FRAGMENT = 4  # Characters within a word.


class Occurrences(NamedTuple):
    """The row and the column of every occurrence of a known n-gram."""

    rows: Indices
    columns: Indices


class Ngrams:
    """A column for each n-gram: first those of words, in the order of `keys`, then fragments."""

    def __init__(self, words: list[str], keys: Indices, fragments: list[str]) -> None:
        self._words = dict(zip(words, count(FIRST_WORD)))
        self._keys = keys
        self._fragments = dict(zip(fragments, count(len(keys))))
        self._fragment_columns = _FragmentColumns(self._fragments, words[:COMMON_WORDS])
        self.column_families = np.full(len(keys) + len(fragments), Family.FRAGMENT, np.int8)
        self.column_families[: len(keys)] = keys >> FAMILY_SHIFT
        self._families = set(np.unique(self.column_families).tolist())

    def __len__(self) -> int:
        return len(self.column_families)

    @classmethod
    def learn(cls, texts: Texts, families: Collection[Family]) -> Ngrams:
        """The n-grams of these families in a training set, except pairs that occur only once."""
        commonest = Counter(chain.from_iterable(texts)).most_common((1 << WORD_BITS) - FIRST_WORD)
        words = [word for word, _ in commonest]
        _, keys = _word_keys(texts, dict(zip(words, count(FIRST_WORD))), families)
        keys, counts = np.unique(keys, return_counts=True)
        fragments = {
            each for word in words if Family.FRAGMENT in families for each in _fragments(word)
        }
        return cls(
            words, keys[(counts > 1) | (keys >> FAMILY_SHIFT != Family.PAIR)], sorted(fragments)
        )

    def find(self, texts: Texts) -> Occurrences:
        """Every known n-gram of words in these texts, as often as it occurs."""
        rows, keys = _word_keys(texts, self._words, self._families)
        # Sorted keys are several times faster to look up, with fewer cache misses.
        order = np.argsort(keys)
        rows, keys = rows[order], keys[order]
        columns = np.searchsorted(self._keys, keys)
        is_known = self._keys.take(columns, mode="clip") == keys
        return Occurrences(rows[is_known], columns[is_known])

    def find_fragments(self, words: Iterable[str]) -> Occurrences:
        """Every known fragment of these words. Each word is a row."""
        by_word = list(map(self._fragment_columns.__getitem__, words))
        sizes = np.fromiter(map(len, by_word), np.int64, len(by_word)) // np.int64().itemsize
        return Occurrences(
            np.repeat(np.arange(len(sizes)), sizes), np.frombuffer(b"".join(by_word), np.int64)
        )

    def to_part(self, owner: str) -> Part:
        """Files named after their owner, since one part may hold several models."""
        spellings = {"words": list(self._words), "fragments": list(self._fragments)}
        return {
            f"{owner}-ngrams.json": json.dumps(spellings).encode(),
            f"{owner}-ngrams.npy": array_to_bytes(self._keys),
        }

    @classmethod
    def from_part(cls, part: Part, owner: str) -> Ngrams:
        spellings = json.loads(part[f"{owner}-ngrams.json"])
        return cls(
            spellings["words"],
            array_from_bytes(part[f"{owner}-ngrams.npy"]),
            spellings["fragments"],
        )


class _FragmentColumns(dict[str, bytes]):
    """The columns of any word's known fragments, packed so that joining them is cheap."""

    def __init__(self, columns: dict[str, int], common_words: Sequence[str]) -> None:
        self._column_of = columns.get
        super().__init__((word, self.__missing__(word)) for word in common_words if columns)

    def __missing__(self, word: str) -> bytes:
        # Fragments come after the words' columns, so none is 0 and `filter` drops only unknowns.
        return array("q", filter(None, map(self._column_of, _fragments(word)))).tobytes()


def _fragments(word: str) -> list[str]:
    padded = f" {word[:LONGEST_WORD]} "
    fragments = [
        padded[start : start + length]
        for length in FRAGMENT_LENGTHS
        for start in range(len(padded) - length + 1)
    ]
    # In scripts that are written without spaces, one character is often a word.
    return fragments if word.isascii() else [*fragments, *padded[1:-1]]


def _word_keys(
    texts: Texts, word_numbers: dict[str, int], families: Collection[int]
) -> tuple[Indices, Indices]:
    """The text and the key of every n-gram of words."""
    numbers: list[int] = []
    for words in texts:
        numbers += (EDGE, *map(word_numbers.get, words, repeat(UNKNOWN)), EDGE)
    sizes = np.fromiter(map(len, texts), np.int64, len(texts)) + 2
    rows = np.repeat(np.arange(len(texts)), sizes)
    following = np.cumsum(sizes)[rows] - np.arange(1, len(rows) + 1)
    starts, keys = zip(
        *_keys_by_family(np.array(numbers, np.int64), following, families), strict=True
    )
    return rows[np.concatenate(starts)], np.concatenate(keys)


def _keys_by_family(
    numbers: Indices, following: Indices, families: Collection[int]
) -> Iterator[tuple[Indices, Indices]]:
    """Where n-grams start, and their keys. `following` counts the rest of each number's text."""
    (words,) = np.nonzero(numbers != EDGE)
    yield words, _key(Family.WORD, numbers[words])
    for family, length in [(Family.BIGRAM, 2), (Family.TRIGRAM, 3)]:
        if family in families:
            (starts,) = np.nonzero(following >= length - 1)
            yield starts, _key(family, *(numbers[starts + step] for step in range(length)))
    if Family.PAIR in families:
        steps = np.arange(1, PAIR_REACH + 1)
        firsts, seconds = np.nonzero(steps < following[words, np.newaxis])
        starts = words[firsts]
        pair = numbers[starts], numbers[starts + steps[seconds]]
        yield starts, _key(Family.PAIR, np.minimum(*pair), np.maximum(*pair))


def _key(family: Family, first: Indices, *others: Indices) -> Indices:
    for numbers in others:
        first = first << WORD_BITS | numbers
    return first | family << FAMILY_SHIFT
