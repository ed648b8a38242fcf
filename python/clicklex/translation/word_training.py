"""Fit the word model to an alignment."""

import numpy as np

from clicklex.compiled import compiled
from clicklex.text.encoder import TextEncoder
from clicklex.text.word_table import WordTable
from clicklex.translation.corpus import Corpus
from clicklex.translation.sentences import Floats, Integers, Sentences
from clicklex.translation.symmetrization import Links
from clicklex.translation.word_features import BUCKETS, word_features, word_traits
from clicklex.translation.word_model import (
    AFTER,
    AT_EDGE,
    BEFORE,
    COLUMNS,
    COPIED,
    DROPPED,
    REWRITTEN,
    WordModel,
    move,
    score_word,
    word_vectors,
)

NO_LABEL = -1

MOST_PAIRS, MOST_ENCODED_PAIRS = 100_000, 20_000
# This share of queries is added as their own translation, since people also speak in keywords.
QUERY_SHARE = 0.1
MOST_KNOWN_WORDS = 3_000
LEAST_WORD_COUNT = 3
# How often training hides a word that is copied, so that the model learns from its context.
DROPOUT = 0.1
STEP_SIZE = 0.03
# The spread given to each of an encoder's numbers, beside features that are 0 or 1.
VECTOR_SPREAD = 0.15
# Passes over the words: as many as make this many steps, within these bounds.
STEPS, LEAST_PASSES, MOST_PASSES = 1_000_000, 2, 6


def train_word_model(
    corpus: Corpus, links: Links, frequencies: WordTable, encoder: TextEncoder | None
) -> WordModel:
    """Learn from the links of a sample of the pairs."""
    random = np.random.default_rng(0)
    sample, links = _sample(corpus, links, MOST_ENCODED_PAIRS if encoder else MOST_PAIRS, random)
    labels = _labels(sample.sources, sample.targets, links)

    used, words, counts = np.unique(sample.sources.words, return_inverse=True, return_counts=True)
    vocabulary = corpus.vocabulary.take(used).to_pylist()
    known = np.argsort(-counts, kind="stable")[:MOST_KNOWN_WORDS]
    known = known[counts[known] >= LEAST_WORD_COUNT]
    is_known = np.isin(words, known)
    utterances = Sentences(words.astype(np.int32), sample.sources.starts)
    traits = word_traits(vocabulary, frequencies)

    vectors = word_vectors(encoder, utterances, vocabulary)
    centre, scale = vectors.mean(axis=0), VECTOR_SPREAD / (vectors.std(axis=0) + 1e-3)
    vectors = (vectors - centre) * scale

    # A row for each bucket, and then one for each number of a vector.
    weights = np.zeros((BUCKETS + len(centre), COLUMNS), np.float32)
    squares = np.ones_like(weights)
    for _ in range(np.clip(STEPS // len(words), LEAST_PASSES, MOST_PASSES)):
        is_hidden = (labels[:, 0] == COPIED) & (random.random(len(words)) < DROPOUT)
        features = word_features(utterances, traits, is_known & ~is_hidden)
        _descend(weights, squares, features, vectors, labels)
    projection = weights[BUCKETS:] * scale[:, np.newaxis]
    return WordModel(
        frequencies,
        WordTable.of([vocabulary[word] for word in known], np.ones(len(known))),
        # Rounded as the model folder will hold them.
        weights[:BUCKETS].astype(np.float16).astype(np.float32),
        encoder,
        np.vstack([projection, -centre @ projection]),
    )


def _sample(
    corpus: Corpus, links: Links, size: int, random: np.random.Generator
) -> tuple[Corpus, Links]:
    """Pairs in random order, with their links. Among them, some queries translate as themselves."""
    rows = random.permutation(corpus.size)[:size]
    queries = corpus.targets.take(rows[: int(QUERY_SHARE * len(rows))])
    places = np.arange(len(queries.words)) - np.repeat(queries.starts[:-1], queries.lengths)
    links = np.concatenate([links[corpus.sources.positions(rows)], 1 << places], dtype=np.int32)
    sources, targets = (side.take(rows).followed_by(queries) for side in corpus[1:])
    order = random.permutation(len(sources.lengths))
    return Corpus(corpus.vocabulary, sources, targets).take(order), links[sources.positions(order)]


@compiled
def _labels(sources: Sentences, targets: Sentences, links: Links) -> Integers:
    """For each source word, the right column of each of the three regressions."""
    labels = np.full((len(links), 3), NO_LABEL, np.int8)
    labels[:, 0] = DROPPED
    for pair in range(len(sources.starts) - 1):
        first_target, last = targets.starts[pair], -1
        # Visit the linked words in the order of the query.
        for place in range(targets.starts[pair + 1] - first_target):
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
def _descend(
    weights: Floats, squares: Floats, features: Integers, vectors: Floats, labels: Integers
) -> None:
    """One pass of AdaGrad."""
    errors = np.empty(COLUMNS)
    for word in range(len(features)):
        errors[:] = 0
        for number in range(vectors.shape[1]):
            for column in range(COLUMNS):
                errors[column] += vectors[word, number] * weights[BUCKETS + number, column]
        score_word(weights, features, word, errors)
        # A word that is dropped has no neighbours in the query.
        column_count = BEFORE if labels[word, 0] == DROPPED else COLUMNS
        for column in range(column_count):
            is_right = column == labels[word, (column >= BEFORE) + (column >= AFTER)]
            errors[column] = np.exp(errors[column]) - is_right
        for feature in range(-vectors.shape[1], features.shape[1]):
            if feature < 0:
                row, value = len(weights) + feature, vectors[word, feature]
            else:
                row, value = features[word, feature], 1.0
            for column in range(column_count):
                gradient = value * errors[column]
                squares[row, column] += gradient**2
                weights[row, column] -= STEP_SIZE * gradient / np.sqrt(squares[row, column])
