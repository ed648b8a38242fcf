"""Read one score's curve: its best threshold, and its figures at any threshold."""

from itertools import count
from typing import NamedTuple

import pandas as pd


class Figures(NamedTuple):
    """How well a lookup does."""

    precision: float | None
    recall: float
    f1: float


def best_threshold(curve: pd.DataFrame) -> float | None:
    """A threshold with the highest F1, if any finds a name. The curve is in descending order."""
    if not (curve["f1"] > 0).any():
        return None
    thresholds = curve["threshold"].tolist()
    best = int(curve["f1"].argmax())
    lowest_kept: float = thresholds[best]
    if lowest_kept.is_integer():
        return lowest_kept
    # Any cut between two neighbouring scores does as well here, and halfway is safest on new text.
    highest_dropped = thresholds[best + 1] if best + 1 < len(thresholds) else lowest_kept - 0.002
    halfway: float = (lowest_kept + highest_dropped) / 2
    cuts = (round(halfway, digits) if digits < 12 else lowest_kept for digits in count(3))
    return next(cut for cut in cuts if highest_dropped < cut <= lowest_kept)


def figures_at(curve: pd.DataFrame, threshold: float) -> Figures:
    """The figures when phrases that score `threshold` or more are kept."""
    kept = curve[curve["threshold"] >= threshold]
    if kept.empty:
        return Figures(None, 0.0, 0.0)
    return Figures(*(float(kept[column].iloc[-1]) for column in Figures._fields))
