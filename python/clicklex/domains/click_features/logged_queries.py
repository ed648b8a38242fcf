"""P(site | query) as a model folder carries it, and how to find a text in it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.text.tokens import Texts

SITES_PER_QUERY = 4
LONGEST_QUERY = 12
# A probability is stored as a number of these steps.
STEPS = 255

Indices = NDArray[np.int64]
Fingerprints = NDArray[np.uint64]

# A query's fingerprint sums its words' hashes, each times the factor for its place. So those of
# all the parts of a text come from one running sum.
_PLACES = np.arange(LONGEST_QUERY)
_FACTORS = np.cumprod(np.full(LONGEST_QUERY, 0x9E3779B97F4A7C15, np.uint64))


class Found(NamedTuple):
    """Logged queries found in a batch: a row for each, which gives its text's number."""

    texts: Indices
    queries: Indices
    is_whole: NDArray[np.bool_]
    # The share of the text's content words that the query holds.
    coverage: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class LoggedQueries:
    """Each query as a sorted 64-bit fingerprint, with its likeliest sites: 20 bytes in all."""

    fingerprints: Fingerprints
    # Each is (queries, SITES_PER_QUERY). A site is its rank from 0. Spare places have no steps.
    sites: NDArray[np.uint16]
    steps: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.fingerprints)

    def find(self, texts: Texts) -> Found:
        """The texts that are logged queries."""
        numbers = np.flatnonzero([0 < len(words) <= LONGEST_QUERY for words in texts])
        is_logged, queries = self._look_up(fingerprints_of([texts[n] for n in numbers.tolist()]))
        return Found(numbers[is_logged], queries, *np.ones((2, len(queries)), np.bool_))

    def find_longest_parts(self, texts: Texts, function_words: Collection[str]) -> Found:
        """For each text, the logged runs of its words with the most content words, then words."""
        sizes = np.fromiter(map(len, texts), np.int64, len(texts))
        owners = np.repeat(np.arange(len(texts)), sizes)
        windows = np.arange(len(owners))[:, np.newaxis] + _PLACES
        starts, extra_words = np.nonzero(windows < np.cumsum(sizes)[owners, np.newaxis])
        sums = np.cumsum(_word_hashes(texts).take(windows, mode="clip") * _FACTORS, axis=1)
        is_logged, queries = self._look_up(sums[starts, extra_words])
        starts, lengths = starts[is_logged], extra_words[is_logged] + 1

        is_content = [word not in function_words for word in chain.from_iterable(texts)]
        content_before = np.cumsum([0, *is_content])
        content = content_before[starts + lengths] - content_before[starts]
        numbers = owners[starts]
        is_whole = lengths == sizes[numbers]
        rank = content * LONGEST_QUERY + lengths
        best = np.zeros(len(texts), np.int64)
        np.maximum.at(best, numbers, rank)
        # "what is" may well be in the log, and says nothing of the text that it is in.
        is_kept = (rank == best[numbers]) & (is_whole | (content > 0))
        totals = np.bincount(owners, is_content, len(texts))[numbers]
        coverage = np.where(is_whole, 1, content / np.maximum(totals, 1))
        return Found(*(column[is_kept] for column in (numbers, queries, is_whole, coverage)))

    def _look_up(self, fingerprints: Fingerprints) -> tuple[NDArray[np.bool_], Indices]:
        places = np.searchsorted(self.fingerprints, fingerprints)
        is_logged = self.fingerprints.take(places, mode="clip") == fingerprints
        return is_logged, places[is_logged]

    def to_part(self) -> Part:
        return {f"log-{name}.npy": array_to_bytes(array) for name, array in vars(self).items()}

    @classmethod
    def from_part(cls, part: Part) -> LoggedQueries:
        names = ("fingerprints", "sites", "steps")
        return cls(*(array_from_bytes(part[f"log-{name}.npy"]) for name in names))


def fingerprints_of(queries: Texts) -> Fingerprints:
    """The fingerprint of each query, which must have from one to LONGEST_QUERY words."""
    sizes = np.fromiter(map(len, queries), np.int64, len(queries))
    starts = np.cumsum(sizes) - sizes
    places = np.arange(sizes.sum()) - np.repeat(starts, sizes)
    return np.add.reduceat(_word_hashes(queries) * _FACTORS[places], starts)


def _word_hashes(texts: Texts) -> Fingerprints:
    return np.frombuffer(b"".join(map(_word_hash, chain.from_iterable(texts))), "<u8")


@lru_cache(maxsize=1 << 16)
def _word_hash(word: str) -> bytes:
    return blake2b(word.encode(errors="surrogatepass"), digest_size=8).digest()
