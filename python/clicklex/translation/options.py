"""The ways in which each stretch of one utterance could be translated."""

from typing import NamedTuple

import numpy as np

from clicklex.compiled import compiled
from clicklex.hashing import MISSING, find_key, mix
from clicklex.translation.features import (
    COPIED_WORDS,
    DROPPED_WORDS,
    FATES,
    FEATURE_COUNT,
    MARGIN,
    PHRASES,
    TABLE_FEATURES,
    WORDS,
)
from clicklex.translation.language_model import LanguageModel, log_probability
from clicklex.translation.margins import fate_margins
from clicklex.translation.phrases import LONGEST_PHRASE, Phrases
from clicklex.translation.sentences import Floats, Integers
from clicklex.translation.word_model import COPIED, DROPPED


class Options(NamedTuple):
    """A row for each option. Its features are what it adds to dropping its words."""

    firsts: Integers
    lasts: Integers
    targets: Integers  # Word numbers, then zeros.
    features: Floats
    scores: Floats
    estimates: Floats  # The score, plus the language model's without context.


@compiled
def best_options(
    words: Integers,
    predictions: Floats,
    phrases: Phrases,
    language: LanguageModel,
    weights: Floats,
    language_weight: float,
    limit: int,
) -> Options:
    """The `limit` most promising. Past this step, a long utterance costs no more than a short."""
    found = _matches(words, phrases)
    firsts, lasts = np.empty(len(found), np.int64), np.empty(len(found), np.int64)
    targets = np.zeros((len(found), LONGEST_PHRASE), np.int64)
    features = np.zeros((len(found), FEATURE_COUNT))
    scores, estimates = np.zeros(len(found)), np.zeros(len(found))
    margins = fate_margins(words, predictions)

    for option, (first, last, row) in enumerate(found):
        firsts[option], lasts[option] = first, last
        if row == MISSING:
            targets[option, 0], features[option, COPIED_WORDS] = words[first], 1
        else:
            for column in range(LONGEST_PHRASE):
                targets[option, column] = phrases.targets[row, column]
            for column in range(TABLE_FEATURES):
                features[option, column] = phrases.features[row, column]
        features[option, PHRASES], features[option, DROPPED_WORDS] = 1, first - last - 1
        for place in range(first, last + 1):
            fate = COPIED if row == MISSING else phrases.fates[row, place - first]
            features[option, FATES] += predictions[place, fate] - predictions[place, DROPPED]
            features[option, MARGIN] += margins[place, fate]
        before_last = latest = 0
        for word in targets[option]:
            if word:
                features[option, WORDS] += 1
                fluency = log_probability(language, before_last, latest, word)
                estimates[option] += language_weight * fluency
                before_last, latest = latest, word
        for column in range(FEATURE_COUNT):
            scores[option] += weights[column] * features[option, column]
        estimates[option] += scores[option]

    best = np.argsort(-estimates)[:limit]
    return Options(
        firsts[best], lasts[best], targets[best], features[best], scores[best], estimates[best]
    )


@compiled
def _matches(words: Integers, phrases: Phrases) -> list[tuple[int, int, int]]:
    """A first word, a last word and a row of the table. Any word may be copied: row MISSING."""
    found = []
    for first in range(len(words)):
        found.append((first, first, MISSING))
        key = 0
        for last in range(first, min(first + LONGEST_PHRASE, len(words))):
            key = mix(key, words[last])
            row = find_key(phrases.slots, phrases.keys, key)
            while MISSING < row < len(phrases.keys) and phrases.keys[row] == key:
                found.append((first, last, row))
                row += 1
    return found
