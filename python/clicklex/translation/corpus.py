"""Pairs of an utterance (the source) and a query (the target), as arrays of word numbers."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clicklex.text.word_table import hash_words
from clicklex.translation.sentences import Integers, Sentences

# Aligning a pair costs the product of its lengths, and a word's links are one integer's bits.
LONGEST_SOURCE = 100
LONGEST_TARGET = 30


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

        Pairs are grouped by their query's rarest word, which is usually a name. Holding out whole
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
