"""Train the semi-Markov CRF by averaged AdaGrad, with dropout in place of a penalty.

Dropout draws new features for every pass, so there is no fixed objective to give to L-BFGS.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from clicklex.tagging.contexts import context_keys
from clicklex.tagging.dropout import words_to_hide
from clicklex.tagging.extractor import Evidence
from clicklex.tagging.keys import KeyIndex
from clicklex.tagging.lattice import UNKNOWN, Cuts, Indices, Margins, Weights, learn_texts
from clicklex.tagging.projection import ProjectionLearner
from clicklex.tagging.segment_features import SegmentFeatures, segment_features
from clicklex.tagging.semi_crf import STORED_TYPE, SemiCrf, weight_shapes
from clicklex.tagging.word_features import WORD
from clicklex.text.encoder import TextEncoder

# Chosen on held-out training data of MIT Movie, MIT Restaurant, SNIPS and QueryNER.
RATE = 0.1
INITIAL_SQUARES = 0.01
MARGINS = Margins(false=0.5, missed=1.5)
FEATURE_DROPOUT = (0.45, 0.2)  # Of words and of spans. The paper's features are too few to spare.
PASSES = 10
# A small training set gets more passes, up to a limit, to reach this many steps.
LEAST_STEPS, MOST_PASSES = 20_000, 60
TEXTS_PER_GROUP = 32
FEWEST_USES_OF_A_CONTEXT = 5
# A refreshed list may have longer names than training saw. They score as the longest did.
LEAST_LONGEST = 12


def train_semi_crf(
    evidence: Evidence,
    truth: Cuts,
    label_count: int,
    encoder: TextEncoder | None,
    repeats: Indices | int = 1,
) -> SemiCrf:
    """`repeats` is how often a pass visits each text."""
    random = np.random.default_rng(0)
    batch = evidence.batch

    def draw_evidence() -> Evidence:
        if not evidence.is_rich:
            return evidence
        return evidence.hiding(words_to_hide(batch, truth, random))

    word_dropout, span_dropout = FEATURE_DROPOUT if evidence.is_rich else (0, 0)
    draws = [evidence, draw_evidence()]
    contexts = _frequent_contexts(draws, truth)
    word_index, span_index = _index_features(segment_features(each, contexts) for each in draws)
    shapes = weight_shapes(word_index, span_index, int(truth.lengths.max()), label_count)
    weights, sums, squares = (
        Weights(*(np.full(shape, start, np.float32) for shape in shapes))
        for start in (0, 0, INITIAL_SQUARES)
    )
    width = weights.words.shape[1]
    projection = encoder and ProjectionLearner(encoder.word_vectors(batch.texts), width, random)

    visits = np.arange(len(batch.texts)).repeat(repeats)
    text_count = len(visits)
    passes = int(np.clip(LEAST_STEPS // text_count, PASSES, MOST_PASSES))
    averaged_passes = passes // 2
    # Several threads would add in a different order on each machine.
    with threadpool_limits(1):
        for done in range(passes):
            rows = segment_features(draw_evidence(), contexts).rows(word_index, span_index)
            _drop_out(rows.word_rows, word_dropout, random)
            _drop_out(rows.span_rows, span_dropout, random)
            order = random.permutation(visits)
            for start in range(0, text_count, TEXTS_PER_GROUP):
                texts = order[start : start + TEXTS_PER_GROUP]
                words = _words_of(texts, batch.bounds)
                scores = (
                    projection.scores(words)
                    if projection
                    else np.zeros((len(words), width), np.float32)
                )
                gradient = learn_texts(weights, squares, rows, truth, texts, scores, RATE, MARGINS)
                if projection:
                    projection.learn(gradient, progress=(done + start / text_count) / passes)
            if done >= passes - averaged_passes:
                for total, table in zip(sums, weights, strict=True):
                    total += table

    # Prediction drops nothing, so each feature must count for what it did on average.
    shares = (1 - word_dropout, 1 - span_dropout, 1, 1)
    averages = Weights(
        *(
            (total * (share / averaged_passes)).astype(STORED_TYPE).astype(np.float32)
            for total, share in zip(sums, shares, strict=True)
        )
    )
    if evidence.is_rich:
        missing = max(LEAST_LONGEST - len(averages.lengths), 0)
        averages = averages._replace(
            lengths=np.pad(averages.lengths, [(0, missing), (0, 0)], "edge")
        )
    return SemiCrf(
        word_index, span_index, averages, encoder, projection.result() if projection else None
    )


def _frequent_contexts(draws: list[Evidence], truth: Cuts) -> KeyIndex:
    lasts, kept = np.flatnonzero(truth.labels), []
    for each in draws:
        words, lengths = each.traits[:, WORD].copy(), truth.lengths[lasts]
        keys = context_keys(words, each.batch.bounds, lasts + 1 - lengths, lengths)
        keys, counts = np.unique(keys, return_counts=True)
        kept.append(keys[counts >= FEWEST_USES_OF_A_CONTEXT])
    return KeyIndex(np.union1d(*kept))


def _index_features(draws: Iterable[SegmentFeatures]) -> tuple[KeyIndex, KeyIndex]:
    """Keep every word and span feature, and the other word features that occur twice in a draw."""
    word_keys, span_keys = [], []
    for features in draws:
        keys, counts = np.unique(features.word_keys, return_counts=True)
        word_keys += [keys[counts > 1], features.word_keys[:, 0].copy()]
        span_keys.append(features.span_keys)
    return (
        KeyIndex(np.unique(np.concatenate(word_keys))),
        KeyIndex(np.unique(np.concatenate(span_keys))),
    )


def _drop_out(rows: NDArray[np.int32], chance: float, random: np.random.Generator) -> None:
    np.putmask(rows, random.random(rows.shape, np.float32) < chance, UNKNOWN)


def _words_of(texts: Indices, bounds: Indices) -> Indices:
    lengths = bounds[texts + 1] - bounds[texts]
    words: Indices = np.repeat(bounds[texts + 1] - lengths.cumsum(), lengths)
    return words + np.arange(len(words))
