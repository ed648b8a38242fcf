"""Turn a tagger's odds against a value into the chance that the value is right."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clicklex.tagging.lattice import Cuts

Floats = NDArray[np.float64]

# Keeps the log finite where a value has no rival.
LEAST_ODDS = 1e-6
# The penalties that pull the slope and the intercept towards their defaults.
PENALTIES = (50.0, 3.0)


class Calibration(NamedTuple):
    """Platt's scaling. The defaults fit held-out parts of three public corpora."""

    slope: float = 0.6
    intercept: float = -0.5

    def confidences(self, rival_odds: ArrayLike) -> Floats:
        return 1 / (1 + np.exp(-self.intercept - self.slope * _log_odds(rival_odds)))

    @classmethod
    def fit(cls, rival_odds: ArrayLike, is_right: ArrayLike) -> Calibration:
        """From held-out values. A few of them hardly move it."""
        from scipy.optimize import minimize

        log_odds, signs = _log_odds(rival_odds), np.where(is_right, 1, -1)

        def loss(line: Floats) -> float:
            misfit = np.logaddexp(0, -signs * (line[0] * log_odds + line[1])).sum()
            return float(misfit + np.dot(PENALTIES, (line - cls()) ** 2) / 2)

        best = minimize(loss, cls(), method="L-BFGS-B", bounds=[(0, None), (None, None)])
        return cls(*best.x.round(3).tolist())


def segment_minimums(confidences: Floats, cuts: Cuts) -> Floats:
    """The confidence of each segment is that of its least sure word."""
    lasts = np.flatnonzero(cuts.lengths)
    return np.minimum.reduceat(confidences, lasts + 1 - cuts.lengths[lasts])


def _log_odds(rival_odds: ArrayLike) -> Floats:
    return -np.log(np.asarray(rival_odds, np.float64) + LEAST_ODDS)
