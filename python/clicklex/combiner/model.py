"""A fitted combiner: its scores, and its part of a model folder."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from clicklex.boosting.stumps import Floats, Stumps
from clicklex.model.folder import Part

PART = "combiner"
FILE = "combiner.json"

# Columns of phrase_scores: the paper's five, then ours.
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

# Against a phrase's own labels, the stumps' estimate counts as this many labelled uses.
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
        estimate = self.calibrate(self.stumps.scores(features.to_numpy())[:, 1])
        labels = self.labels.reindex(features.index, fill_value=0)
        scores = (labels["names"] + PRIOR_USES * estimate) / (labels["uses"] + PRIOR_USES)
        return np.asarray(scores, np.float64)

    def calibrate(self, votes: Floats) -> Floats:
        """Turn summed votes into probabilities."""
        return np.asarray(expit(self.slope * votes + self.intercept))

    def to_dict(self) -> dict[str, Any]:
        return {
            "stumps": self.stumps.to_dict(),
            "slope": self.slope,
            "intercept": self.intercept,
            "labels": self.labels.to_dict("split"),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> ListCombiner:
        stumps, labels = Stumps.from_dict(data["stumps"]), pd.DataFrame(**data["labels"])
        return cls(stumps, data["slope"], data["intercept"], labels)


def to_part(combiners: Mapping[str, ListCombiner]) -> Part:
    """Each list's combiner, as plain JSON."""
    lists = {name: combiner.to_dict() for name, combiner in sorted(combiners.items())}
    return {FILE: json.dumps({"features": FEATURES, "lists": lists}).encode()}


def from_part(part: Part) -> dict[str, ListCombiner]:
    """The combiners that `to_part` stored."""
    lists = json.loads(part[FILE])["lists"]
    return {name: ListCombiner.from_dict(data) for name, data in lists.items()}
