"""Tune the decoder's weights: decode, add to the n-best lists, run MERT, and again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from clicklex.translation.features import UNTUNED_WEIGHTS
from clicklex.translation.mert import Lists, optimize
from clicklex.translation.metrics import tuning_score
from clicklex.translation.sentences import Floats
from clicklex.translation.translator import Translator

ROUNDS = 6
LIST_LENGTH = 20


class HeldOut(NamedTuple):
    """Pairs, and a translator that has not learned from them."""

    translator: Translator
    utterances: list[list[str]]
    queries: list[list[str]]


class Tuning(NamedTuple):
    """The weights, and the mean tuning score before and after."""

    weights: Floats
    pair_count: int
    untuned_score: float
    score: float


def tune(parts: Sequence[HeldOut]) -> Tuning:
    """One set of weights for all the parts: of those tried, the one that decodes them best."""
    truths = [query for part in parts for query in part.queries]
    # For each pair, every query met so far: its gain and its features.
    pools: list[dict[str, tuple[float, Floats]]] = [{} for _ in truths]
    weights, tried = UNTUNED_WEIGHTS, []
    for round_number in range(ROUNDS + 1):
        count = LIST_LENGTH if round_number < ROUNDS else 1
        decoded = [
            replace(part.translator, weights=weights).candidates(part.utterances, count)
            for part in parts
        ]
        n_best = [queries for lists, _ in decoded for queries in lists]
        rows = (row for _, features in decoded for row in features)
        for pool, queries, truth in zip(pools, n_best, truths, strict=True):
            for query in queries:
                gain = pool[query][0] if query in pool else tuning_score(query.split(), truth)
                pool[query] = gain, next(rows)
        gains = [pool[queries[0]][0] for pool, queries in zip(pools, n_best, strict=True)]
        tried.append((float(np.mean(gains)), weights))
        if round_number == ROUNDS:
            break
        before, weights = weights, optimize(_lists(pools), weights)
        if np.allclose(weights, before / np.abs(before).sum()):
            break
    score, weights = max(tried, key=lambda each: each[0])
    return Tuning(weights, len(truths), tried[0][0], score)


def _lists(pools: Sequence[dict[str, tuple[float, Floats]]]) -> Lists:
    gains, features = zip(*(entry for pool in pools for entry in pool.values()), strict=True)
    return Lists(np.array(features), np.array(gains), np.cumsum([0, *map(len, pools)]))
