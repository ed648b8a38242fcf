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
from clicklex.translation.corpus import LONGEST_TARGET, Corpus, Floats, Integers, Sentences
from clicklex.translation.symmetrization import Links
from clicklex.translation.word_features import BUCKETS, SPELLING, word_features, word_traits

# The columns of a prediction: a fate, then a move from BEFORE on, then a move from AFTER on.
DROPPED, COPIED, REWRITTEN = range(3)
FATE_LETTERS = "dcr"
AT_EDGE, ADJACENT, FORWARD, BACKWARD = range(4)
BEFORE, AFTER, COLUMNS = 3, 7, 11
NO_LABEL = -1

MOST_PAIRS = 100_000
# People also speak in keywords, which no mined pair shows.
QUERY_SHARE = 0.1
MOST_KNOWN_WORDS = 3_000
LEAST_WORD_COUNT = 3
# How often training hides a word that is copied, so that the words around it must do the work.
DROPOUT = 0.1
STEP_SIZE = 0.03
# Passes over the words: as many as make this many steps, within these bounds.
STEPS, LEAST_PASSES, MOST_PASSES = 1_000_000, 2, 6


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
        tables = (WordTable.from_files(part, name) for name in ("frequencies", "known-words"))
        return cls(*tables, weights)


def train_word_model(corpus: Corpus, links: Links, frequencies: WordTable) -> WordModel:
    """Learn from the links of at most MOST_PAIRS pairs."""
    random = np.random.default_rng(0)
    sample, links = _sample(corpus, links, random)
    labels = _labels(sample.sources, sample.targets, links)

    used, words, counts = np.unique(sample.sources.words, return_inverse=True, return_counts=True)
    vocabulary = corpus.vocabulary.take(used).to_pylist()
    known = np.argsort(-counts, kind="stable")[:MOST_KNOWN_WORDS]
    known = known[counts[known] >= LEAST_WORD_COUNT]
    is_known = np.isin(words, known)
    utterances = Sentences(words.astype(np.int32), sample.sources.starts)
    traits = word_traits(vocabulary, frequencies)

    weights = np.zeros((BUCKETS, COLUMNS), np.float32)
    squares = np.ones_like(weights)
    for _ in range(np.clip(STEPS // len(words), LEAST_PASSES, MOST_PASSES)):
        is_hidden = (labels[:, 0] == COPIED) & (random.random(len(words)) < DROPOUT)
        features = word_features(utterances, traits, is_known & ~is_hidden)
        _descend(weights, squares, features, labels, STEP_SIZE)
    return WordModel(
        frequencies,
        WordTable.of([vocabulary[word] for word in known], np.ones(len(known))),
        # Rounded as the model folder will hold them.
        weights.astype(np.float16).astype(np.float32),
    )


def _sample(corpus: Corpus, links: Links, random: np.random.Generator) -> tuple[Corpus, Links]:
    """Pairs in random order, with their links. Among them, some queries translate as themselves."""
    rows = random.permutation(corpus.size)[:MOST_PAIRS]
    queries = corpus.targets.take(rows[: int(QUERY_SHARE * len(rows))])
    places = np.arange(len(queries.words)) - np.repeat(queries.starts[:-1], queries.lengths)
    links = np.concatenate([links[corpus.sources.positions(rows)], 1 << places], dtype=np.int32)
    sources, targets = (side.take(rows).followed_by(queries) for side in corpus[1:])
    order = random.permutation(len(sources.lengths))
    return Corpus(corpus.vocabulary, sources, targets).take(order), links[sources.positions(order)]


@compiled
def move(last: int, following: int) -> int:
    """How a query goes from one place in the utterance to another."""
    if following == last + 1:
        return ADJACENT
    return FORWARD if following > last else BACKWARD


@compiled
def _labels(sources: Sentences, targets: Sentences, links: Links) -> Integers:
    """For each source word, the right column of each of the three regressions."""
    labels = np.full((len(links), 3), NO_LABEL, np.int8)
    labels[:, 0] = DROPPED
    for pair in range(len(sources.starts) - 1):
        first_target, last = targets.starts[pair], -1
        # Visit the linked words in the order of the query.
        for place in range(min(targets.starts[pair + 1] - first_target, LONGEST_TARGET)):
            for source in range(sources.starts[pair], sources.starts[pair + 1]):
                if not links[source] >> place & 1:
                    continue
                if labels[source, 0] == DROPPED:
                    labels[source, 0], labels[source, 2] = REWRITTEN, AFTER + AT_EDGE
                    labels[source, 1] = BEFORE + (AT_EDGE if last < 0 else move(last, source))
                    if last >= 0:
                        labels[last, 2] = AFTER + move(last, source)
                    last = source
                if sources.words[source] == targets.words[first_target + place]:
                    labels[source, 0] = COPIED
    return labels


@compiled
def _score(weights: Floats, features: Integers, word: int, scores: Floats) -> None:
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
        _score(weights, features, word, predictions[word])
    return predictions


@compiled
def _descend(
    weights: Floats, squares: Floats, features: Integers, labels: Integers, step_size: float
) -> None:
    """One pass of AdaGrad."""
    errors = np.empty(COLUMNS)
    for word in range(len(features)):
        _score(weights, features, word, errors)
        # A word that is dropped has no neighbours in the query.
        column_count = BEFORE if labels[word, 0] == DROPPED else COLUMNS
        for column in range(column_count):
            is_right = column == labels[word, (column >= BEFORE) + (column >= AFTER)]
            errors[column] = np.exp(errors[column]) - is_right
        for feature in range(features.shape[1]):
            bucket = features[word, feature]
            for column in range(column_count):
                squares[bucket, column] += errors[column] ** 2
                step = step_size * errors[column] / np.sqrt(squares[bucket, column])
                weights[bucket, column] -= step
