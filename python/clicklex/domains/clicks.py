"""Logistic regression on click features. Validation sets its weight.

It is a separate model because one that also saw the words would memorise its training names, and
ignore the clicks that tell a new name's domain.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from clicklex.domains.click_features.features import ClickFeatures
from clicklex.domains.ngrams import Indices
from clicklex.domains.scorer import Batch, Scores, column_per_domain
from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.text.tokens import Texts

NAME = "clicks"
ERROR_COST = 10.0


@dataclass(frozen=True, eq=False)
class ClickScorer:
    features: ClickFeatures
    weights: NDArray[np.float32]  # A column for each domain. The last row holds the intercepts.

    @classmethod
    def fit(cls, features: ClickFeatures, texts: Texts, labels: Indices) -> ClickScorer:
        # Prediction never waits for these.
        from sklearn.linear_model import LogisticRegression
        from threadpoolctl import threadpool_limits

        matrix = features.of(texts).tocsr()
        # Training meets few of the sites, and the solver's time goes with the number of columns.
        used = np.unique(matrix.indices)
        # The solver's steps are so small that threads would mostly wait for each other.
        with threadpool_limits(1):
            model = LogisticRegression(C=ERROR_COST, max_iter=1000).fit(matrix[:, used], labels)
        weights = np.zeros((matrix.shape[1] + 1, len(model.intercept_)))
        weights[used], weights[-1] = model.coef_.T, model.intercept_
        return cls(features, column_per_domain(weights))

    def scores(self, batch: Batch) -> Scores:
        scores: Scores = self.features.of(batch.texts) @ self.weights[:-1] + self.weights[-1]
        return scores

    def without_cache(self) -> ClickScorer:
        """The same scorer without training's cache of rewritten texts, which only grows."""
        return replace(self, features=replace(self.features, cached_rewriters={}))

    def to_part(self) -> Part:
        return {**self.features.to_part(), "click-weights.npy": array_to_bytes(self.weights)}

    @classmethod
    def from_part(cls, part: Part) -> ClickScorer:
        return cls(ClickFeatures.from_part(part), array_from_bytes(part["click-weights.npy"]))
