"""F1 from counts, and how sure a gain in it is."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

RESAMPLES = 2000
COVERAGE = 0.95


class Gain(NamedTuple):
    """A difference between two systems, and its 95% interval."""

    value: float
    low: float
    high: float

    def in_points(self) -> str:
        """As percentage points, such as "+1.50 [+0.25, +2.75]"."""
        return "{:+.2f} [{:+.2f}, {:+.2f}]".format(*(100 * share for share in self))


def f1(counts: Floats) -> Floats:
    """F1 from a last axis of (correct, predicted, true); 0 if there is nothing to find.

    With one prediction and one true label for each utterance, this is accuracy.
    """
    scores: Floats = 2 * counts[..., 0] / np.maximum(counts[..., 1] + counts[..., 2], 1)
    return scores


def paired_gain(
    before: ArrayLike, after: ArrayLike, measure: Callable[[Floats], Floats] = f1
) -> Gain:
    """How far `after` beats `before`, by the paired bootstrap over utterances.

    Each has a row of counts for every utterance. `measure` turns their sums, on the last axis,
    into a score.
    """
    rows = np.hstack([np.asarray(before, np.float64), np.asarray(after, np.float64)])

    def gain(sums: Floats) -> Floats:
        sums_before, sums_after = np.split(sums, 2, axis=-1)
        return measure(sums_after) - measure(sums_before)

    # Few rows differ, so drawing how often each kind recurs is far cheaper than drawing rows.
    kinds, frequencies = np.unique(rows, axis=0, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(rows), frequencies / len(rows), RESAMPLES)
    low, high = np.quantile(gain(draws @ kinds), [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2])
    return Gain(float(gain(rows.sum(axis=0))), float(low), float(high))
