"""The compiled loops of a round: finding the best stump, and reweighting the rows.

A stump's loss is the sum, over its sides and the classes, of ``sqrt(W+ * W-)``, where ``W+`` is the
weight of the side's rows in the class and ``W-`` that of its other rows. It is half of Schapire
and Singer's Z. Sums of weights have the shape (2, n_classes).
"""

from __future__ import annotations

from math import isnan, sqrt
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from clicklex.boosting.candidates import LOWEST_THRESHOLD, MISSING_RUN, N_RUNS, Candidates
from clicklex.boosting.stumps import N_SIDES, Floats

POSITIVE, NEGATIVE = range(2)

# Losses this close are a tie, so that the order of additions never picks the stump.
TIE = 1e-10
# A remainder under this share of its total is rounding error, which a square root would magnify.
_ROUNDING = 1e-13

Sides = NDArray[np.uint8]


class Weights(NamedTuple):
    """AdaBoost.MH's weight on each pair of a row and a class.

    Attributes
    ----------
    labels : ndarray of shape (n_rows,)
        Each row's own class.
    positive : ndarray of shape (n_rows,)
        The weight on the row's own class.
    negative : ndarray of shape (n_rows, n_classes)
        The weights on the other classes, with 0 at the row's own.
    """

    labels: NDArray[np.uint32]
    positive: Floats
    negative: Floats


@njit(cache=True, inline="always")
def _clear(sums: Floats) -> None:
    for label in range(sums.shape[1]):
        sums[POSITIVE, label] = sums[NEGATIVE, label] = 0.0


@njit(cache=True, inline="always")
def _denoise(remainder: float, total: float) -> float:
    return remainder if remainder > _ROUNDING * total else 0.0


@njit(cache=True, fastmath={"reassoc"})
def _bound_gains(candidates: Candidates, weights: Weights, totals: Floats) -> Floats:
    """Bound how far each column can lower the loss, with one addition an entry.

    If a column's entries hold the shares p and q of a class's W+ and W-, its zeros alone, which no
    stump divides, keep ``sqrt((1 - p) (1 - q))`` of the class's loss G. With x = p + q, the gain is
    then at most ``G x / (1 + sqrt(1 - x))``. The column's mass, the sum of ``G x`` over the
    classes, is a sum over its rows, and no class's x exceeds the mass divided by the least G.
    """
    _, run_starts, rows, _ = candidates
    labels, positive, negative = weights
    n_rows, n_classes = negative.shape
    rates = np.empty((2, n_classes))
    _clear(rates)
    least_loss = 1.0
    for label in range(n_classes):
        loss = sqrt(totals[POSITIVE, label] * totals[NEGATIVE, label])
        if loss > 0:
            rates[POSITIVE, label] = loss / totals[POSITIVE, label]
            rates[NEGATIVE, label] = loss / totals[NEGATIVE, label]
            least_loss = min(least_loss, loss)

    row_masses = np.empty(n_rows)
    for row in range(n_rows):
        mass = positive[row] * rates[POSITIVE, labels[row]]
        for label in range(n_classes):
            mass += negative[row, label] * rates[NEGATIVE, label]
        row_masses[row] = mass

    bounds = np.empty(len(candidates.columns))
    for slot in range(len(bounds)):
        mass = 0.0
        for entry in range(run_starts[N_RUNS * slot], run_starts[N_RUNS * (slot + 1)]):
            mass += row_masses[rows[entry]]
        bounds[slot] = mass / (1.0 + sqrt(max(1.0 - mass / least_loss, 0.0)))
    return bounds


@njit(cache=True, nogil=True, fastmath={"reassoc"})
def find_best_stump(candidates: Candidates, weights: Weights, totals: Floats) -> tuple[int, float]:
    """Return the column and threshold of least loss; of those that tie, the lowest."""
    columns, run_starts, rows, thresholds = candidates
    labels, positive, negative = weights
    n_classes = negative.shape[1]
    bounds = _bound_gains(candidates, weights, totals)
    walked = np.empty((2, n_classes))
    known = np.empty((2, n_classes))

    undivided_loss = 0.0
    for label in range(n_classes):
        undivided_loss += sqrt(totals[POSITIVE, label] * totals[NEGATIVE, label])
    best_loss, best_column, best_threshold = undivided_loss, 0, LOWEST_THRESHOLD

    for slot in range(len(columns)):
        if undivided_loss - bounds[slot] > best_loss + TIE:
            continue
        for sign in range(2):
            for label in range(n_classes):
                known[sign, label] = totals[sign, label]
        missing_loss = 0.0
        for run in range(N_RUNS * slot, N_RUNS * (slot + 1)):
            if run_starts[run] == run_starts[run + 1]:
                continue
            _clear(walked)
            for entry in range(run_starts[run], run_starts[run + 1]):
                row = rows[entry]
                walked[POSITIVE, labels[row]] += positive[row]
                for label in range(n_classes):
                    walked[NEGATIVE, label] += negative[row, label]
                threshold = thresholds[entry]
                if isnan(threshold):
                    continue
                loss = missing_loss
                for label in range(n_classes):
                    members, others = walked[POSITIVE, label], walked[NEGATIVE, label]
                    loss += sqrt(members * others) + sqrt(
                        _denoise(known[POSITIVE, label] - members, totals[POSITIVE, label])
                        * _denoise(known[NEGATIVE, label] - others, totals[NEGATIVE, label])
                    )
                if loss < best_loss - TIE or (
                    loss <= best_loss + TIE
                    and (columns[slot], threshold) < (best_column, best_threshold)
                ):
                    best_loss, best_column, best_threshold = loss, columns[slot], threshold
            if run % N_RUNS == MISSING_RUN:
                for label in range(n_classes):
                    missing_loss += sqrt(walked[POSITIVE, label] * walked[NEGATIVE, label])
                    for sign in range(2):
                        known[sign, label] -= walked[sign, label]
    return best_column, best_threshold


@njit(cache=True, nogil=True)
def sum_sides(weights: Weights, sides: Sides) -> Floats:
    """Add up the weights on each side, into the shape (3, 2, n_classes)."""
    labels, positive, negative = weights
    sums = np.zeros((N_SIDES, 2, negative.shape[1]))
    for row in range(len(sides)):
        side = sides[row]
        sums[side, POSITIVE, labels[row]] += positive[row]
        for label in range(negative.shape[1]):
            sums[side, NEGATIVE, label] += negative[row, label]
    return sums


@njit(cache=True, nogil=True)
def reweight(weights: Weights, sides: Sides, factors: Floats) -> None:
    """Multiply each weight, in place, by its side's factor, of the shape (3, 2, n_classes)."""
    labels, positive, negative = weights
    for row in range(len(sides)):
        side = sides[row]
        positive[row] *= factors[side, POSITIVE, labels[row]]
        for label in range(negative.shape[1]):
            negative[row, label] *= factors[side, NEGATIVE, label]
