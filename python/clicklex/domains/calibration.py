"""Turn scores into probabilities that mean what they say, and measure whether they do."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import Bounds, brentq, minimize
from scipy.special import log_softmax

from clicklex.domains.familiarity import CAUTIOUS_MIDPOINT, chance_in_scope, sharpened
from clicklex.domains.ngrams import Indices

Floats = NDArray[np.float64]

CONFIDENCE_BINS = 15
# A scorer that fails on a handful of held-out utterances must still decide the domain.
LEAST_SCALE = 0.01

# These were chosen on CLINC150's validation split.
# A fitted midpoint moves halfway to the usual one, as long as that is within this many budgets.
USUAL_MIDPOINT, MOST_BUDGETS = 1.5, 1.5
# Utterances made from templates are so alike that they would make any new word seem strange.
LOWEST_MIDPOINT, HIGHEST_MIDPOINT = -30.0, 6.0
# Fewer utterances than this are so unlike each other that they would make nothing seem strange.
ENOUGH_FOR_MIDPOINT = 1000
# For each unit of confidence lost to doubt: the most that the power rises, and that it gives back.
MOST_SHARPENING, MOST_REGAINED = 80, 2


def fit_scales(
    scores: Floats, labels: Indices, least: ArrayLike = LEAST_SCALE
) -> tuple[Floats, float]:
    """The factor for each scorer that makes held-out labels likeliest, and the log loss there.

    `scores` is (utterances, domains, scorers). With one scorer this is temperature scaling.
    """
    count, domain_count, scorer_count = scores.shape
    # As in Platt's method, n right answers out of n are not taken for certainty.
    doubt = 1 / (count + 2)
    targets = np.full((count, domain_count), doubt / (domain_count - 1))
    targets[np.arange(count), labels] = 1 - doubt

    def loss(scales: Floats) -> tuple[float, Floats]:
        logs = log_softmax(scores @ scales, axis=1)
        gradient = np.tensordot(np.exp(logs) - targets, scores, axes=2)
        return -(targets * logs).sum() / count, gradient / count

    bounds = Bounds(least, np.inf)
    best = minimize(loss, np.ones(scorer_count), jac=True, method="L-BFGS-B", bounds=bounds)
    return best.x, float(best.fun)


def fit_doubt(familiarities: Floats, probabilities: Floats, budget: float) -> tuple[float, float]:
    """The midpoint and the sharpening of a `Familiarity`, from held-out utterances.

    With no out-of-scope text to fit on, the midpoint is set so that those in scope lose about
    `budget` of their confidence on average. Sharpening gives about as much back.
    """
    confidences = probabilities.max(axis=1)

    def lost(midpoint: float) -> float:
        return float(np.mean(confidences * (1 - chance_in_scope(familiarities, midpoint))))

    def regained(power: float) -> float:
        return float(np.mean(sharpened(probabilities, power).max(axis=1) - confidences))

    lowest = LOWEST_MIDPOINT if len(familiarities) >= ENOUGH_FOR_MIDPOINT else CAUTIOUS_MIDPOINT
    fitted = _solve_within(lost, budget, lowest, HIGHEST_MIDPOINT)
    midpoint = _solve_within(lost, MOST_BUDGETS * budget, lowest, (fitted + USUAL_MIDPOINT) / 2)
    spent = min(lost(midpoint), budget)
    return midpoint, _solve_within(regained, MOST_REGAINED * spent, 1, 1 + MOST_SHARPENING * spent)


def _solve_within(
    rising: Callable[[float], float], target: float, low: float, high: float
) -> float:
    """Where a rising function reaches a target, or else the nearer end of the range."""
    if rising(high) <= target:
        return high
    return low if rising(low) >= target else float(brentq(lambda x: rising(x) - target, low, high))


def calibration_error(confidences: ArrayLike, is_right: ArrayLike) -> float:
    """The mean gap between confidence and accuracy, over bins of confidence of equal width."""
    confidences = np.asarray(confidences, np.float64)
    bins = np.minimum(confidences * CONFIDENCE_BINS, CONFIDENCE_BINS - 1).astype(np.int64)
    gaps = np.bincount(bins, confidences - np.asarray(is_right, np.float64))
    return float(np.abs(gaps).sum() / len(confidences))
