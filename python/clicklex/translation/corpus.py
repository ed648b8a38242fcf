"""Pairs of an utterance (the source) and a query (the target), as arrays of word numbers."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from clicklex.text.word_table import hash_words

Integers = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]

# Aligning a pair costs the product of its lengths, and a source word's links are one integer's bits.
LONGEST_SOURCE = 100
LONGEST_TARGET = 30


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


def number_words(*columns: pa.Array) -> tuple[pa.Array, list[Sentences]]:
    """The distinct words of some columns of text, in the order met, and each column in numbers."""
    lists = [pc.split_pattern(column.cast(pa.large_string()), " ") for column in columns]
    encoded = pa.concat_arrays([each.flatten() for each in lists]).dictionary_encode()
    lengths = [each.value_lengths().to_numpy() for each in lists]
    words = np.split(encoded.indices.to_numpy(), np.cumsum([each.sum() for each in lengths])[:-1])
    return encoded.dictionary, list(map(Sentences.of, words, lengths))


class Corpus(NamedTuple):
    """Both sides are in one language, so they share a vocabulary."""

    vocabulary: pa.Array
    sources: Sentences
    targets: Sentences

    @classmethod
    def of(cls, pairs: pa.Table) -> Corpus:
        """From the columns `utterance` and `query`, normalised and not empty."""
        columns = (pairs[name].combine_chunks() for name in ("utterance", "query"))
        vocabulary, (sources, targets) = number_words(*columns)
        return cls(vocabulary, sources, targets)

    @property
    def size(self) -> int:
        return len(self.sources.starts) - 1

    def take(self, rows: Integers) -> Corpus:
        return Corpus(self.vocabulary, self.sources.take(rows), self.targets.take(rows))

    def shuffled_rows(self) -> tuple[Integers, Integers]:
        """The rows in an arbitrary order, and the group of each. A group's rows stand together.

        Pairs are grouped by their query's rarest word, which is usually a name. So holding out whole
        groups holds out names, and a translator gains nothing by having learned them by heart.
        """
        counts = np.bincount(self.targets.words, minlength=len(self.vocabulary))
        rarities = counts << 32 | hash_words(self.vocabulary.to_pylist())
        rarest = np.minimum.reduceat(rarities[self.targets.words], self.targets.starts[:-1])
        _, groups = np.unique(rarest.astype(np.uint32), return_inverse=True)
        rows = np.argsort(groups, kind="stable")
        return rows, groups[rows]

    def folds(self, count: int) -> Integers:
        """Each pair's fold. With too few groups to go round, groups are split."""
        rows, groups = self.shuffled_rows()
        folds = np.empty(self.size, np.int64)
        folds[rows] = (groups if groups[-1] + 1 >= count else np.arange(self.size)) % count
        return folds
