"""Lay out a training matrix so that one walk down a column tries all its thresholds."""

from __future__ import annotations

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.boosting.stumps import Floats, Integers

# No known value is below this threshold, so it parts only the known from the missing.
LOWEST_THRESHOLD = float(np.finfo(np.float64).min)

MISSING_RUN, NEGATIVE_RUN, POSITIVE_RUN = range(3)
N_RUNS = 3


class Candidates(NamedTuple):
    """Every stump worth trying.

    A column's entries form three runs: the missing, the negative rising, the positive falling.
    The start of a run is thus one side of a threshold and all other known rows are the other, so
    zeros are never visited. An n-gram's column is one run with one threshold, at its end.

    Attributes
    ----------
    columns : ndarray of shape (n_columns,)
        Where each column is in the training matrix.
    run_starts : ndarray of shape (3 * n_columns + 1,)
        The first entry of each run.
    rows : ndarray of shape (n_entries,)
        The row of each entry.
    thresholds : ndarray of shape (n_entries,)
        The threshold that ends a side with this entry, or NaN where none can.
    """

    columns: Integers
    # Unsigned, which spares Numba a check for negative indices in the innermost loops.
    run_starts: NDArray[np.uint64]
    rows: NDArray[np.uint32]
    thresholds: Floats


def find_candidates(X: Any) -> Candidates:
    """List the candidates in a CSC matrix that stores no zeros and no duplicate entries."""
    columns = _distinct_columns(X)
    # Columns of one length side by side make the search's loops predictable to the processor.
    columns = columns[np.argsort(-np.diff(X.indptr)[columns], kind="stable")]
    X = X[:, columns]
    slots = np.repeat(np.arange(len(columns)), np.diff(X.indptr))
    runs = N_RUNS * slots + np.select([X.data < 0, X.data > 0], [NEGATIVE_RUN, POSITIVE_RUN])
    order = np.lexsort((-np.abs(X.data), runs))
    run_starts = np.searchsorted(runs[order], np.arange(N_RUNS * len(columns) + 1))
    return Candidates(
        columns=columns,
        run_starts=run_starts.astype(np.uint64),
        rows=X.indices[order].astype(np.uint32),
        thresholds=_thresholds(X.data[order], run_starts, n_rows=X.shape[0]),
    )


def _distinct_columns(X: Any) -> Integers:
    """Keep the first of equal columns, which wins their ties. Most rare n-grams go."""
    entries = np.column_stack([X.indices.astype(np.float64), X.data])
    packed = entries.tobytes()
    offsets = X.indptr.astype(np.int64) * 2 * entries.itemsize
    first_with: dict[bytes, int] = {}
    for column, (start, stop) in enumerate(pairwise(offsets.tolist())):
        first_with.setdefault(packed[start:stop], column)
    return np.fromiter(first_with.values(), np.int64)


def _thresholds(values: Floats, run_starts: Integers, n_rows: int) -> Floats:
    """Place a threshold halfway between each value and the next different one in its walk."""
    sizes = np.diff(run_starts).reshape(-1, N_RUNS)
    last_entries = run_starts[1:].reshape(-1, N_RUNS) - 1
    has_zeros = sizes.sum(axis=1) < n_rows

    following = np.roll(values, -1)
    following[last_entries[sizes > 0]] = np.nan
    for run in (NEGATIVE_RUN, POSITIVE_RUN):
        following[last_entries[has_zeros & (sizes[:, run] > 0), run]] = 0.0
    signs_meet = last_entries[~has_zeros & sizes[:, [NEGATIVE_RUN, POSITIVE_RUN]].all(axis=1)]
    following[signs_meet[:, NEGATIVE_RUN]] = values[signs_meet[:, POSITIVE_RUN]]

    low, high = np.minimum(values, following), np.maximum(values, following)
    # Halfway between neighbouring floats can round to the lower one, which must stay below.
    halfway = low / 2 + high / 2
    thresholds = np.where(halfway > low, halfway, high)
    thresholds[low == high] = np.nan
    thresholds[last_entries[sizes[:, MISSING_RUN] > 0, MISSING_RUN]] = LOWEST_THRESHOLD
    return thresholds
