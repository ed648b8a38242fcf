"""A fitted combiner, and its scores."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from clicklex.boosting.stumps import ABOVE, BELOW, MISSING, Floats, Stumps

# Columns of phrase_scores: the paper's five, then ours. combined_scores.sql reads the same.
FEATURES = (
    "diff_ratio",
    "log_diff_ratio",
    "word_count",
    "char_count",
    "lm_log_prob",
    "weight",
    "specificity",
    "clicks",
    "containing_clicks",
    "prior_log_odds",
    "click_log_odds",
)

# The stumps' estimate is a prior worth this many labelled uses of the phrase.
PRIOR_USES = 2


@dataclass(frozen=True, eq=False)
class ListCombiner:
    """The probability that a use of one list's phrase is a name.

    `slope` and `intercept` turn the stumps' votes into calibrated log-odds. `labels` is indexed by
    normalised phrase, and counts its labelled `uses` and the `names` among them.
    """

    stumps: Stumps
    slope: float
    intercept: float
    labels: pd.DataFrame

    def score(self, features: pd.DataFrame) -> Floats:
        """Score rows of FEATURES that are indexed by normalised phrase."""
        estimate = self.estimate(features)
        labels = self.labels.reindex(features.index, fill_value=0)
        scores = (labels["names"] + PRIOR_USES * estimate) / (labels["uses"] + PRIOR_USES)
        return np.asarray(scores, np.float64)

    def estimate(self, features: pd.DataFrame) -> Floats:
        """Score the rows from their features alone, without their own labels."""
        return self.calibrate(self.stumps.scores(features.to_numpy())[:, 1])

    def calibrate(self, votes: Floats) -> Floats:
        """Turn summed votes into probabilities."""
        return np.asarray(expit(self.slope * votes + self.intercept))

    def steps(self) -> pd.DataFrame:
        """The stumps as a step function of each feature, in log-odds, for SQL to apply."""
        tables = []
        for column in np.unique(self.stumps.columns):
            is_own = self.stumps.columns == column
            thresholds, votes = self.stumps.thresholds[is_own], self.stumps.votes[is_own, :, 1]
            edges = np.unique(thresholds)
            lows = np.append(-np.inf, edges)
            sums = np.where(lows[:, np.newaxis] < thresholds, votes[:, BELOW], votes[:, ABOVE])
            table = {
                "feature": FEATURES[column],
                "low": [*lows, np.nan],
                "high": [*edges, np.inf, np.nan],
                "log_odds": self.slope * np.append(sums.sum(axis=1), votes[:, MISSING].sum()),
            }
            tables.append(pd.DataFrame(table))
        return pd.concat(tables, ignore_index=True)
