"""What becomes of each word of an utterance, from its context: three logistic regressions.

One gives its fate. The other two are a reordering model: where in the utterance its neighbours in
the query come from. They read the neighbouring words, so they also work for unseen names.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from clicklex.compiled import compiled
from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.text.credits import WORDFREQ_NOTICE
from clicklex.text.encoder import Encoder, TextEncoder
from clicklex.text.tokens import RULES_MARK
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
    # With an encoder: a map from a word's vector, and a last 1, to more of its scores.
    encoder: TextEncoder | None
    projection: Floats
    centres_vectors: bool = True  # One of format 1 does not.

    def predict(self, utterances: Sentences, vocabulary: Sequence[str]) -> Floats:
        """A row of log probabilities for each word."""
        traits = word_traits(vocabulary, self.frequencies)
        is_known = self.known_words.look_up(traits[:, SPELLING].astype(np.uint32)) > 0
        features = word_features(utterances, traits, is_known[utterances.words])
        vectors = word_vectors(self.encoder, utterances, vocabulary, self.centres_vectors)
        scores: Floats = (vectors @ self.projection[:-1] + self.projection[-1]).astype(np.float64)
        _finish_scores(self.weights, features, scores)
        return scores

    def to_files(self) -> Part:
        used = np.flatnonzero(self.weights.any(axis=1)).astype(np.int32)
        return {
            **self.frequencies.to_files("frequencies"),
            **WORDFREQ_NOTICE,
            **self.known_words.to_files("known-words"),
            "word-buckets.npy": array_to_bytes(used),
            "word-weights.npy": array_to_bytes(self.weights[used].astype(np.float16)),
            "projection.npy": array_to_bytes(self.projection),
            **(self.encoder.to_part() if self.encoder else {}),
        }

    @classmethod
    def from_files(cls, part: Part) -> WordModel:
        weights = np.zeros((BUCKETS, COLUMNS), np.float32)
        used = array_from_bytes(part["word-buckets.npy"])
        weights[used] = array_from_bytes(part["word-weights.npy"])
        encoder, projection = Encoder.from_part(part), array_from_bytes(part["projection.npy"])
        if projection.shape != ((encoder.width if encoder else 0) + 1, COLUMNS):
            raise ValueError("the weights do not fit the encoder")
        frequencies = WordTable.from_files(part, "frequencies")
        known_words = WordTable.from_files(part, "known-words")
        centres_vectors = RULES_MARK.keys() <= part.keys()
        return cls(frequencies, known_words, weights, encoder, projection, centres_vectors)


def word_vectors(
    encoder: TextEncoder | None,
    utterances: Sentences,
    vocabulary: Sequence[str],
    centred: bool = True,
) -> Floats:
    """A row for each word. With no encoder the rows are empty.

    Centring takes away the utterance's mean vector, since its topic says nothing of what to keep.
    """
    if encoder is None:
        return np.zeros((len(utterances.words), 0), np.float32)
    words = [vocabulary[word] for word in utterances.words.tolist()]
    bounds = list(pairwise(utterances.starts.tolist()))
    vectors = encoder.word_vectors([words[start:end] for start, end in bounds])
    for start, end in bounds:
        if centred and end > start:
            vectors[start:end] -= vectors[start:end].mean(axis=0)
    return vectors


@compiled
def move(last: int, following: int) -> int:
    """How a query goes from one place in the utterance to another."""
    if following == last + 1:
        return ADJACENT
    return FORWARD if following > last else BACKWARD


@compiled
def score_word(weights: Floats, features: Integers, word: int, scores: Floats) -> None:
    """Add one word's weights to `scores`, and turn those into log probabilities."""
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
def _finish_scores(weights: Floats, features: Integers, scores: Floats) -> None:
    for word in range(len(features)):
        score_word(weights, features, word, scores[word])
