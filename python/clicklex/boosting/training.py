"""The rounds of AdaBoost.MH."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse

from clicklex.boosting.candidates import find_candidates
from clicklex.boosting.kernels import (
    NEGATIVE,
    POSITIVE,
    Sides,
    Weights,
    find_best_stump,
    reweight,
    sum_sides,
)
from clicklex.boosting.stumps import ABOVE, BELOW, MISSING, N_SIDES, Floats, Integers, Stumps


def boost(
    X: Any, labels: Integers, counts: Floats, *, n_classes: int, n_rounds: int, smoothing: float
) -> Stumps:
    """Fit one stump a round to checked input, in which row i stands for ``counts[i]`` examples."""
    # A row that does not count must not place a threshold either.
    rows = np.flatnonzero(counts)
    X = sparse.csc_array(X[rows])
    X.sum_duplicates()
    X.eliminate_zeros()
    candidates = find_candidates(X)
    n_pairs = counts.sum() * n_classes
    weights = _first_weights(labels[rows], counts[rows] / n_pairs, n_classes)
    totals = sum_sides(weights, np.zeros(len(rows), np.uint8)).sum(axis=0)

    columns = np.empty(n_rounds, np.int64)
    thresholds = np.empty(n_rounds)
    votes = np.empty((n_rounds, N_SIDES, n_classes))
    for stump in range(n_rounds):
        columns[stump], thresholds[stump] = find_best_stump(candidates, weights, totals)
        sides = _sides(X, columns[stump], thresholds[stump])
        sums = sum_sides(weights, sides)
        log_sums = np.log(sums + smoothing / n_pairs)
        votes[stump] = (log_sums[:, POSITIVE] - log_sums[:, NEGATIVE]) / 2
        factors = np.exp(np.stack([-votes[stump], votes[stump]], axis=1))
        factors /= (sums * factors).sum()
        reweight(weights, sides, factors)
        totals = (sums * factors).sum(axis=0)
    return Stumps(int(X.shape[1]), columns, thresholds, votes)


def _first_weights(labels: Integers, row_weights: Floats, n_classes: int) -> Weights:
    negative = np.repeat(row_weights[:, np.newaxis], n_classes, axis=1)
    negative[np.arange(len(labels)), labels] = 0.0
    return Weights(labels.astype(np.uint32), row_weights, negative)


def _sides(X: Any, column: int, threshold: float) -> Sides:
    entries = slice(X.indptr[column], X.indptr[column + 1])
    values = X.data[entries]
    sides = np.full(X.shape[0], BELOW if threshold > 0 else ABOVE, np.uint8)
    sides[X.indices[entries]] = np.where(
        np.isnan(values), MISSING, np.where(values < threshold, BELOW, ABOVE)
    )
    return sides
