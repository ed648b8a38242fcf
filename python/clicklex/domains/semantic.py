"""Domains from an encoder's sentence vectors, by kernel ridge regression."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from clicklex.domains.ngrams import Indices, Texts
from clicklex.domains.scorer import Lessons, Scores
from clicklex.encoder import Encoder, Vectors
from clicklex.lexicon.lexicon import Matches
from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part

# These were chosen on CLINC150's training and validation splits.
MAX_LANDMARKS = 4000
SHARPNESS = 2.5
RIDGE = 0.1

# Keeps the equations solvable when two landmarks are the same.
JITTER = 1e-3
ROWS_PER_BLOCK = 2048
ARRAYS = ("centre", "landmarks", "votes")


class SentenceEncoder(Protocol):
    def sentence_vectors(self, texts: Texts) -> Vectors: ...

    def to_part(self) -> Part: ...


class RememberingEncoder:
    """Encodes each text once, however many folds it is used in. For training: it only grows."""

    def __init__(self, encoder: SentenceEncoder) -> None:
        self.encoder = encoder
        self._vectors: dict[tuple[str, ...], Vectors] = {}

    def sentence_vectors(self, texts: Texts) -> Vectors:
        keys = list(map(tuple, texts))
        if new := [key for key in dict.fromkeys(keys) if key not in self._vectors]:
            self._vectors.update(zip(new, self.encoder.sentence_vectors(new), strict=True))
        return np.stack([self._vectors[key] for key in keys])

    def to_part(self) -> Part:
        return self.encoder.to_part()


@dataclass(frozen=True, eq=False)
class SemanticScorer:
    """Each landmark, a training utterance's vector, votes in proportion to its likeness to a text.

    A domain is many unrelated requests, which is why this beats a linear model on the vectors.
    """

    encoder: SentenceEncoder
    centre: Vectors
    landmarks: Vectors
    votes: Vectors  # A row for each landmark, and a column for each domain.

    @classmethod
    def fit(cls, lessons: Lessons, encoder: SentenceEncoder) -> SemanticScorer:
        from scipy.linalg import solve

        vectors = encoder.sentence_vectors(lessons.real_texts)
        labels = lessons.labels[: lessons.real_count]
        targets = np.eye(labels.max() + 1, dtype=np.float32)[labels]
        centre = vectors.mean(axis=0)
        points = _directions(vectors, centre)
        landmarks = points[_spread_over_labels(labels)[:MAX_LANDMARKS]]

        # The normal equations of Nystrom's approximation, in blocks so that memory stays flat.
        left = RIDGE * _likeness(landmarks, landmarks) + JITTER * np.eye(len(landmarks))
        right = np.zeros((len(landmarks), targets.shape[1]))
        for start in range(0, len(points), ROWS_PER_BLOCK):
            block = slice(start, start + ROWS_PER_BLOCK)
            likeness = _likeness(points[block], landmarks).astype(np.float64)
            left += likeness.T @ likeness
            right += likeness.T @ targets[block]
        votes = solve(left, right, assume_a="pos").astype(np.float32)
        return cls(encoder, centre, landmarks, np.ascontiguousarray(votes))

    def scores(self, texts: Texts, matches: Matches) -> Scores:
        points = _directions(self.encoder.sentence_vectors(texts), self.centre)
        return _likeness(points, self.landmarks) @ self.votes

    def to_part(self) -> Part:
        arrays = {f"{name}.npy": array_to_bytes(getattr(self, name)) for name in ARRAYS}
        return {**self.encoder.to_part(), **arrays}

    @classmethod
    def from_part(cls, part: Part) -> SemanticScorer:
        encoder = Encoder.from_part(part)
        if encoder is None:
            raise ValueError("the encoder's files are missing")
        return cls(encoder, *(array_from_bytes(part[f"{name}.npy"]) for name in ARRAYS))


def _directions(vectors: Vectors, centre: Vectors) -> Vectors:
    points = vectors - centre
    points /= np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-12)
    return points


def _likeness(points: Vectors, landmarks: Vectors) -> Vectors:
    """The Gaussian kernel, for vectors of unit length."""
    return np.exp(np.float32(SHARPNESS) * (points @ landmarks.T - np.float32(1)))


def _spread_over_labels(labels: Indices) -> Indices:
    """Rows in a repeatable random order that takes turns among labels, so that none is left out."""
    rows = np.random.default_rng(0).permutation(len(labels))
    rows = rows[np.argsort(labels[rows], kind="stable")]
    turns = np.arange(len(rows)) - np.searchsorted(labels[rows], labels[rows])
    return rows[np.argsort(turns, kind="stable")]
