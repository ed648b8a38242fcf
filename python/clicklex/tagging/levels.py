"""The paper's ten nested lists: K-means sorts a list's weights into levels."""

import numpy as np
from numpy.typing import NDArray

from clicklex.lexicon.lexicon import Matches, Scores
from clicklex.tagging.lattice import Indices

LEVEL_COUNT = 10
# Weights are rounded to this many steps between 0 and 1, which bounds the work of clustering.
RESOLUTION = 500

# A row for each list: the least weight of each level above the first, or infinity.
Thresholds = NDArray[np.float64]


def level_thresholds(weights: Scores) -> Thresholds:
    """The borders between the clusters of one list. Few distinct weights give few levels.

    In one dimension K-means has an exact solution by dynamic programming, so no seed matters.
    """
    values, counts = np.unique(
        np.round(weights.astype(np.float64) * RESOLUTION), return_counts=True
    )
    sizes, sums, squares = (np.cumsum([0, *counts * values**power]) for power in range(3))
    # The squared error of a cluster of the values from each row's position up to each column's.
    size = sizes - sizes[:, np.newaxis]
    error = (
        squares - squares[:, np.newaxis] - (sums - sums[:, np.newaxis]) ** 2 / np.maximum(size, 1)
    )
    error[size <= 0] = np.inf

    least_error, last_cluster_starts = error[0], []
    for _ in range(min(LEVEL_COUNT, len(values)) - 1):
        totals = least_error[:, np.newaxis] + error
        last_cluster_starts.append(totals.argmin(axis=0))
        least_error = totals.min(axis=0)

    thresholds, end = np.full(LEVEL_COUNT - 1, np.inf), len(values)
    for border, starts in reversed(list(enumerate(last_cluster_starts))):
        end = starts[end]
        thresholds[border] = (values[end - 1] + values[end]) / 2 / RESOLUTION
    return thresholds


def levels_of(matches: Matches, thresholds: Thresholds) -> Indices:
    """Each match's level, from 0. It is in the nested lists from 0 up to that one."""
    levels: Indices = (matches.weights[:, np.newaxis] >= thresholds[matches.lists]).sum(axis=1)
    return levels
