"""Fit one list's combiner to its labelled matches."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from os import cpu_count
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import log_expit, logit
from sklearn.linear_model import LogisticRegression

from clicklex.boosting.estimator import BoostedStumps
from clicklex.boosting.stumps import Floats, Integers, Stumps
from clicklex.combiner.model import ListCombiner
from clicklex.errors import NothingToLearnError

FOLD_COUNT = 10
ROUND_CHOICES = (5, 10, 20, 40, 80, 160)
FEWEST_PHRASES_A_CLASS = 5
# With fewer phrases, most of the time is spent holding the GIL, so threads do not help.
PHRASES_WORTH_THREADS = 2_000


class Fit(NamedTuple):
    """A combiner, and the score of each matched phrase from stumps that were not trained on it."""

    combiner: ListCombiner
    rounds: int
    unseen_scores: pd.Series


def fit_list(matches: pd.DataFrame, features: pd.DataFrame) -> Fit:
    """Boost stumps in ten folds, and average them at the round where held-out loss is least.

    The stumps must generalise to phrases with few labels or none. So folds are split by phrase, and
    each counts once however often it is used, or the stumps would memorise "the" and "movie".
    """
    labels = _count_labels(matches)
    _check_learnable(labels)
    rates = (labels["names"] / labels["uses"]).to_numpy()
    X = features.loc[labels.index].to_numpy()
    # Stratified by rate, so that every fold trains on both classes.
    folds = rates.argsort(kind="stable").argsort() % FOLD_COUNT
    training_rows = [folds != fold for fold in range(FOLD_COUNT)]
    with ThreadPoolExecutor(cpu_count() if len(X) >= PHRASES_WORTH_THREADS else 1) as threads:
        models = list(threads.map(lambda rows: _boost(X[rows], rates[rows]), training_rows))

    held_out = {rounds: _held_out_votes(models, rounds, X, folds) for rounds in ROUND_CHOICES}
    rounds = min(ROUND_CHOICES, key=lambda choice: _log_loss(held_out[choice], rates))
    slope, intercept = _calibration(held_out[rounds], rates)
    combiner = ListCombiner(_average(models, rounds), slope, intercept, labels)

    unseen_scores = pd.Series(combiner.score(features), features.index)
    unseen_scores[labels.index] = combiner.calibrate(held_out[rounds])
    return Fit(combiner, rounds, unseen_scores)


def _count_labels(matches: pd.DataFrame) -> pd.DataFrame:
    # "Batman" inside "Batman Begins" is hidden by the longer match, so it is no mistake.
    visible = matches[~matches["is_inside_name"]]
    return visible.groupby("normalized")["is_name"].agg(uses="size", names="sum")


def _check_learnable(labels: pd.DataFrame) -> None:
    names = int((labels["names"] > 0).sum())
    others = int((labels["names"] < labels["uses"]).sum())
    if labels.empty:
        raise NothingToLearnError("none of its phrases occurs in a tagged utterance")
    if not names:
        raise NothingToLearnError("none of its matches is labelled with its slot (one class)")
    if not others:
        raise NothingToLearnError("all of its matches are labelled with its slot (one class)")
    if min(names, others) < FEWEST_PHRASES_A_CLASS or len(labels) < FOLD_COUNT:
        raise NothingToLearnError(
            f"too few examples: {len(labels)} of its phrases occur, {names} as names and {others} "
            f"otherwise, and it takes {FOLD_COUNT}, with {FEWEST_PHRASES_A_CLASS} of each"
        )


def _both_classes(X: Floats, rates: Floats) -> tuple[Floats, Integers, Floats]:
    """Each phrase twice, as a name and as not one, weighted by how often it was labelled so."""
    return np.vstack([X, X]), np.repeat([1, 0], len(X)), np.concatenate([rates, 1 - rates])


def _boost(X: Floats, rates: Floats) -> Stumps:
    booster = BoostedStumps(n_rounds=max(ROUND_CHOICES))
    return booster.fit(*_both_classes(X, rates)).stumps_


def _average(models: list[Stumps], rounds: int) -> Stumps:
    """The mean of the models' first rounds, which is itself a sum of stumps."""
    return replace(
        models[0],
        columns=np.concatenate([model.columns[:rounds] for model in models]),
        thresholds=np.concatenate([model.thresholds[:rounds] for model in models]),
        votes=np.concatenate([model.votes[:rounds] for model in models]) / len(models),
    )


def _held_out_votes(models: list[Stumps], rounds: int, X: Floats, folds: Integers) -> Floats:
    votes = np.empty(len(X))
    for fold, model in enumerate(models):
        votes[folds == fold] = _average([model], rounds).scores(X[folds == fold])[:, 1]
    return votes


def _log_loss(votes: Floats, rates: Floats) -> float:
    """Votes estimate half the log-odds."""
    return float(-np.mean(rates * log_expit(2 * votes) + (1 - rates) * log_expit(-2 * votes)))


def _calibration(votes: Floats, rates: Floats) -> tuple[float, float]:
    """Platt's slope and intercept. If the votes are uninformative, predict the mean rate."""
    line = LogisticRegression().fit(*_both_classes(votes[:, np.newaxis], rates))
    slope, intercept = float(line.coef_[0, 0]), float(line.intercept_[0])
    return (slope, intercept) if slope > 0 else (0.0, float(logit(rates.mean())))
