"""What becomes of each word of an utterance, from its context: three logistic regressions.

One gives its fate. The other two are a reordering model: where in the utterance its neighbours in
the query come from. They judge a word by its company, so they serve for names never seen.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.tagging.compiled import compiled
from clicklex.text.word_table import WordTable
from clicklex.translation.sentences import Floats, Integers, Sentences
from clicklex.translation.word_features import BUCKETS, SPELLING, word_features, word_traits

# The columns of a prediction: a fate, then a move from BEFORE on, then a move from AFTER on.
DROPPED, COPIED, REWRITTEN = range(3)
FATE_LETTERS = "dcr"
AT_EDGE, ADJACENT, FORWARD, BACKWARD = range(4)
BEFORE, AFTER, COLUMNS = 3, 7, 11


class WordModel(NamedTuple):
    frequencies: WordTable  # Each word's Zipf frequency in the language at large, in tenths.
    known_words: WordTable
    weights: Floats

    def predict(self, utterances: Sentences, vocabulary: Sequence[str]) -> Floats:
        """A row of log probabilities for each word."""
        traits = word_traits(vocabulary, self.frequencies)
        is_known = self.known_words.look_up(traits[:, SPELLING].astype(np.uint32)) > 0
        return _predict(self.weights, word_features(utterances, traits, is_known[utterances.words]))

    def to_files(self) -> Part:
        used = np.flatnonzero(self.weights.any(axis=1)).astype(np.int32)
        return {
            **self.frequencies.to_files("frequencies"),
            **self.known_words.to_files("known-words"),
            "word-buckets.npy": array_to_bytes(used),
            "word-weights.npy": array_to_bytes(self.weights[used].astype(np.float16)),
        }

    @classmethod
    def from_files(cls, part: Part) -> WordModel:
        weights = np.zeros((BUCKETS, COLUMNS), np.float32)
        used = array_from_bytes(part["word-buckets.npy"])
        weights[used] = array_from_bytes(part["word-weights.npy"])
        frequencies = WordTable.from_files(part, "frequencies")
        return cls(frequencies, WordTable.from_files(part, "known-words"), weights)


@compiled
def move(last: int, following: int) -> int:
    """How a query goes from one place in the utterance to another."""
    if following == last + 1:
        return ADJACENT
    return FORWARD if following > last else BACKWARD


@compiled
def score_word(weights: Floats, features: Integers, word: int, scores: Floats) -> None:
    """Set `scores` to one word's log probabilities."""
    scores[:] = 0
    for feature in range(features.shape[1]):
        for column in range(COLUMNS):
            scores[column] += weights[features[word, feature], column]
    for first, end in ((0, BEFORE), (BEFORE, AFTER), (AFTER, COLUMNS)):
        total = 0.0
        for column in range(first, end):
            total += np.exp(scores[column])
        for column in range(first, end):
            scores[column] -= np.log(total)


@compiled
def _predict(weights: Floats, features: Integers) -> Floats:
    predictions = np.empty((len(features), COLUMNS))
    for word in range(len(features)):
        score_word(weights, features, word, predictions[word])
    return predictions
