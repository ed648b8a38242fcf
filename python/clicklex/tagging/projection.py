"""Learn how an encoder's word vectors add to the semi-CRF's scores."""

import numpy as np

from clicklex.tagging.lattice import Indices, Singles

RATE = 4e-4
DROPOUT = 0.2
MEMORY = 0.99


class ProjectionLearner:
    """A linear map from standardised vectors, trained by RMSprop at a rate that falls to zero."""

    def __init__(self, vectors: Singles, width: int, random: np.random.Generator) -> None:
        self._mean, self._spread = vectors.mean(axis=0), vectors.std(axis=0) + 1e-3
        self._vectors = (vectors - self._mean) / self._spread
        self._weights = np.zeros((vectors.shape[1], width), np.float32)
        self._mean_squares = np.zeros_like(self._weights)
        self._random = random
        self._steps = 0

    def scores(self, words: Indices) -> Singles:
        """The scores of some words, from their vectors after dropout."""
        self._inputs = self._vectors[words] / (1 - DROPOUT)
        self._inputs *= self._random.random(self._inputs.shape, np.float32) >= DROPOUT
        scores: Singles = self._inputs @ self._weights
        return scores

    def learn(self, score_gradient: Singles, progress: float) -> None:
        """Take a step, given the gradient of the last scores and the share of training done."""
        gradient = self._inputs.T @ score_gradient
        self._steps += 1
        self._mean_squares += (1 - MEMORY) * (gradient * gradient - self._mean_squares)
        rate = RATE * (1 - progress) * (1 - MEMORY**self._steps) ** 0.5
        self._weights -= rate * gradient / (np.sqrt(self._mean_squares) + 1e-6)

    def result(self) -> Singles:
        """The map from the encoder's own vectors, with a last row to add to every word."""
        weights = self._weights / self._spread[:, np.newaxis]
        return np.vstack([weights, -self._mean @ weights])
