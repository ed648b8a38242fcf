"""Many sentences in one array of word numbers."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]


class Sentences(NamedTuple):
    """Sentence `n` is `words[starts[n] : starts[n + 1]]`."""

    words: Integers
    starts: Integers

    @classmethod
    def of(cls, words: Integers, lengths: Integers) -> Sentences:
        starts = np.zeros(len(lengths) + 1, np.int64)
        np.cumsum(lengths, out=starts[1:])
        return cls(words.astype(np.int32), starts)

    @property
    def lengths(self) -> Integers:
        return np.diff(self.starts)

    def positions(self, rows: Integers) -> Integers:
        """Where in `words` the words of some sentences are."""
        lengths = self.starts[rows + 1] - self.starts[rows]
        shifts = np.repeat(self.starts[rows + 1] - np.cumsum(lengths), lengths)
        return shifts + np.arange(len(shifts))

    def take(self, rows: Integers) -> Sentences:
        return Sentences.of(self.words[self.positions(rows)], self.lengths[rows])

    def followed_by(self, others: Sentences) -> Sentences:
        return Sentences.of(np.r_[self.words, others.words], np.r_[self.lengths, others.lengths])
