"""A linear support vector machine on n-grams, word pairs, fragments of words and list evidence."""

from __future__ import annotations

import json
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.domains.ngrams import Family, Ngrams
from clicklex.domains.scorer import Batch, Scores, TrainingRows, column_per_domain
from clicklex.domains.sparse_matrix import SparseMatrix
from clicklex.lexicon.features import list_evidence
from clicklex.lexicon.lexicon import Matches
from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.text.tokens import Texts

Floats = NDArray[np.float32]

# These were chosen on CLINC150's training and validation splits.
# Each family of n-gram is scaled to a length of its own, so that none outweighs the rest.
FAMILY_LENGTHS = {Family.WORD: 0.5, Family.BIGRAM: 0.5, Family.PAIR: 0.7, Family.FRAGMENT: 1.0}
RARITY_POWER = 0.75
LIST_SCALE = 0.3
ERROR_COST = 1.0

_LENGTHS = np.array([FAMILY_LENGTHS.get(family, 0) for family in Family], np.float32)


class NgramMatrix(NamedTuple):
    """Texts by n-grams, in factors, so that a batch adds up each word's fragments only once."""

    word_ngrams: SparseMatrix  # Texts by n-grams of words.
    words: SparseMatrix  # Texts by the batch's distinct words.
    fragments: SparseMatrix  # Those words by fragments.

    def __matmul__(self, weights: Floats) -> Any:
        return self.word_ngrams @ weights + self.words @ (self.fragments @ weights)

    def tocsr(self) -> Any:
        return self.word_ngrams.tocsr() + self.words.tocsr() @ self.fragments.tocsr()


@dataclass(frozen=True, eq=False)
class LinearFeatures:
    """Turns texts into tf-idf columns, and columns of list evidence from 0 to LIST_SCALE."""

    ngrams: Ngrams
    rarities: Floats
    list_names: tuple[str, ...]
    # The least and the greatest score in training: (2, lists, weightings). Ratios run to the
    # thousands, so scores go through arcsinh, which is like a logarithm but keeps any sign.
    score_ranges: Floats

    @classmethod
    def learn(cls, training: TrainingRows) -> LinearFeatures:
        texts = training.real_texts
        ngrams = Ngrams.learn(texts, FAMILY_LENGTHS)
        unweighted = cls(ngrams, np.ones(len(ngrams), np.float32), (), np.empty(0, np.float32))
        present = unweighted.of_ngrams(texts).tocsr()
        text_counts = np.bincount(present.indices, minlength=len(ngrams))
        rarities = (1 + np.log((1 + len(texts)) / (1 + text_counts))) ** RARITY_POWER
        scores = np.arcsinh(list_evidence(training.matches).highest_scores)
        ranges = np.stack([np.fmin.reduce(scores), np.fmax.reduce(scores)])
        return cls(ngrams, rarities.astype(np.float32), training.matches.list_names, ranges)

    def of_ngrams(self, texts: Texts) -> NgramMatrix:
        rows, columns = self.ngrams.find(texts)
        values = self.rarities[columns]
        groups = rows * len(Family) + self.ngrams.column_families[columns]
        squares = np.bincount(groups, values * values, len(texts) * len(Family))
        squares = squares.reshape(-1, len(Family)).astype(np.float32)

        places = dict(zip(dict.fromkeys(chain.from_iterable(texts)), count()))
        words = np.fromiter(map(places.__getitem__, chain.from_iterable(texts)), np.int64)
        owners = np.repeat(np.arange(len(texts)), list(map(len, texts)))
        fragments = self.ngrams.find_fragments(places)
        rarities = self.rarities[fragments.columns]
        word_squares = np.bincount(fragments.rows, rarities * rarities, len(places))
        squares[:, Family.FRAGMENT] = np.bincount(owners, word_squares[words], len(texts))

        # No rarity is below 1, so the floor touches only empty groups.
        factors = _LENGTHS / np.sqrt(np.maximum(squares, 1))
        values *= factors.ravel()[groups]
        return NgramMatrix(
            SparseMatrix(values, rows, columns, (len(texts), len(self.ngrams))),
            SparseMatrix(
                factors[owners, Family.FRAGMENT], owners, words, (len(texts), len(places))
            ),
            SparseMatrix(rarities, *fragments, (len(places), len(self.ngrams))),
        )

    def of_lists(self, matches: Matches) -> Floats:
        """For each list a flag, and its highest scores as shares of their ranges in training."""
        evidence = list_evidence(matches.in_lists(self.list_names))
        low, high = self.score_ranges
        scores = np.arcsinh(evidence.highest_scores)
        shares = (scores - low) / np.where(high > low, high - low, np.inf)
        # `fmax` also turns a missing score into 0.
        shares = np.minimum(np.fmax(shares, 0), 1).reshape(matches.text_count, low.size)
        return np.hstack([evidence.has_match, shares], dtype=np.float32) * np.float32(LIST_SCALE)


@dataclass(frozen=True, eq=False)
class LinearScorer:
    """One machine for each domain against the rest."""

    features: LinearFeatures
    # A row for each n-gram, then for each column of list evidence, and last the intercepts.
    weights: Floats

    @classmethod
    def fit(cls, training: TrainingRows) -> LinearScorer:
        # Here, so that prediction needs neither.
        from scipy import sparse
        from sklearn.svm import LinearSVC

        features = LinearFeatures.learn(training)
        blocks = [features.of_ngrams(training.texts).tocsr(), features.of_lists(training.matches)]
        matrix = sparse.hstack(blocks, "csr", np.float64)
        matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix, np.int32)
        machine = LinearSVC(C=ERROR_COST, dual=True, tol=0.1, random_state=0)
        machine.fit(matrix, training.labels, training.weights)
        return cls(features, column_per_domain(np.vstack([machine.coef_.T, machine.intercept_])))

    def scores(self, batch: Batch) -> Scores:
        ngram_count = len(self.features.ngrams)
        scores: Scores = self.features.of_ngrams(batch.texts) @ self.weights[:ngram_count]
        if self.features.list_names:
            scores += self.features.of_lists(batch.matches) @ self.weights[ngram_count:-1]
        # A text in which nothing is known favours no domain, so it gets no intercept.
        scores += scores.any(axis=1, keepdims=True) * self.weights[-1]
        return scores

    def to_part(self) -> Part:
        # With many domains, most weights are 0.
        is_used = self.weights != 0
        settings = {"lists": self.features.list_names, "shape": self.weights.shape}
        return {
            **self.features.ngrams.to_part("linear"),
            "linear.json": json.dumps(settings).encode(),
            "rarities.npy": array_to_bytes(self.features.rarities),
            "score-ranges.npy": array_to_bytes(self.features.score_ranges),
            "weights-used.npy": array_to_bytes(np.packbits(is_used)),
            "weights.npy": array_to_bytes(self.weights[is_used]),
        }

    @classmethod
    def from_part(cls, part: Part) -> LinearScorer:
        settings = json.loads(part["linear.json"])
        features = LinearFeatures(
            Ngrams.from_part(part, "linear"),
            array_from_bytes(part["rarities.npy"]),
            tuple(settings["lists"]),
            array_from_bytes(part["score-ranges.npy"]),
        )
        weights = np.zeros(settings["shape"], np.float32)
        is_used = np.unpackbits(array_from_bytes(part["weights-used.npy"]), count=weights.size)
        weights.ravel()[is_used.view(np.bool_)] = array_from_bytes(part["weights.npy"])
        return cls(features, weights)
