"""Minimum error rate training on n-best lists, with Och's exact line search (2003)."""

from typing import NamedTuple

import numpy as np

from clicklex.compiled import compiled
from clicklex.translation.sentences import Floats, Integers

MOST_STEPS = 20
# A step that gains less than this on average is more likely to fit noise than to help.
LEAST_GAIN = 0.002
# How far to go into a best stretch that has no end, for weights whose sizes sum to one.
OPEN_STEP = 0.02


class Lists(NamedTuple):
    """List `n` is rows `starts[n]` to `starts[n + 1]`. A gain is how good a candidate is."""

    features: Floats
    gains: Floats
    starts: Integers


def optimize(lists: Lists, weights: Floats) -> Floats:
    """Change the one weight that gains most, again and again. Their sizes then sum to one."""
    weights = weights / np.abs(weights).sum()
    axes = np.eye(len(weights))
    for _ in range(MOST_STEPS):
        steps, gains = np.array([line_search(lists, weights, axis) for axis in axes]).T
        best = gains.argmax()
        if gains[best] < LEAST_GAIN:
            break
        weights = weights + steps[best] * axes[best]
        weights /= np.abs(weights).sum()
    return weights


def line_search(lists: Lists, weights: Floats, direction: Floats) -> tuple[float, float]:
    """The step along a direction that makes the lists' winners best, and the mean gain from it."""
    intercepts, slopes = (lists.features @ np.stack([weights, direction], axis=1)).T
    steps, changes = _crossings(intercepts, slopes, lists.gains, lists.starts)
    if not len(steps):
        return 0.0, 0.0
    order = np.argsort(steps)
    # Stretch `n` runs from `edges[n]` to `edges[n + 1]`, and nothing changes inside it.
    edges = np.r_[steps.min() - 2 * OPEN_STEP, steps[order], steps.max() + 2 * OPEN_STEP]
    totals = np.r_[0.0, np.cumsum(changes[order])]
    now = totals[np.searchsorted(edges[1:-1], 0.0)]
    totals[np.diff(edges) < 1e-9] = -np.inf
    middles = (edges[:-1] + edges[1:]) / 2
    best = np.flatnonzero(totals >= totals.max() - 1e-9)
    nearest = best[np.abs(middles[best]).argmin()]
    return float(middles[nearest]), float(totals[nearest] - now) / (len(lists.starts) - 1)


@compiled
def _crossings(
    intercepts: Floats, slopes: Floats, gains: Floats, starts: Integers
) -> tuple[Floats, Floats]:
    """Walk each list's upper envelope: the steps where its winner changes, and their gains."""
    steps, changes = np.empty(len(gains)), np.empty(len(gains))
    count = 0
    for number in range(len(starts) - 1):
        first, end = starts[number], starts[number + 1]
        winner = first
        for row in range(first, end):
            if (-slopes[row], intercepts[row]) > (-slopes[winner], intercepts[winner]):
                winner = row
        while True:
            step, successor = np.inf, winner
            for row in range(first, end):
                if slopes[row] > slopes[winner]:
                    crossing = (intercepts[winner] - intercepts[row]) / (
                        slopes[row] - slopes[winner]
                    )
                    if crossing < step:
                        step, successor = crossing, row
            if successor == winner:
                break
            steps[count], changes[count] = step, gains[successor] - gains[winner]
            count += 1
            winner = successor
    return steps[:count], changes[:count]
