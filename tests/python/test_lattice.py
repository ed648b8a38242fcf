"""The semi-CRF's arithmetic, against enumeration of every cut and against finite differences."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.special import logsumexp

from clicklex.tagging import lattice
from clicklex.tagging.lattice import EVERYWHERE, FIRST, LAST, UNKNOWN, WITHIN, Cuts, Rows, Weights

LABELS, LONGEST, FEATURES = 3, 3, 4


def random_problem(seed, word_count, scale=1.0):
    """Weights, one text's features, and outside scores. No feature is used twice."""
    random = np.random.default_rng(seed)

    def table(*shape):
        return (scale * random.normal(size=shape)).astype(np.float32)

    weights = Weights(
        table(2 * word_count, 3 * LABELS),
        table(FEATURES, LABELS),
        table(LONGEST, LABELS),
        table(LABELS + 1, LABELS + 1),
    )
    word_rows = np.arange(2 * word_count, dtype=np.int32).reshape(-1, 2)
    word_rows[0, 1] = UNKNOWN
    rows = Rows(
        word_bounds=np.array([0, word_count]),
        word_rows=word_rows,
        span_bounds=np.array([0, 5]),
        span_firsts=np.array([0, word_count - 1, 0, 0, 0]),
        span_lengths=np.array([min(2, word_count), 1, EVERYWHERE, word_count, 1]),
        span_rows=np.array([0, 1, 2, 3, UNKNOWN], np.int32),
        span_values=random.random(5, np.float32),
    )
    return weights, rows, table(word_count, 3 * LABELS)


def every_cut(start, end):
    if start == end:
        yield []
    for stop in range(start + 1, min(start + LONGEST, end) + 1):
        for label in range(0 if stop == start + 1 else 1, LABELS):
            for rest in every_cut(stop, end):
                yield [(start, stop, label), *rest]


def score(cut, weights, rows, word_scores):
    words, spans, lengths, steps = (table.astype(float) for table in weights)
    roles = word_scores + [words[used[used != UNKNOWN]].sum(axis=0) for used in rows.word_rows]
    roles = roles.reshape(-1, 3, LABELS)
    total = sum(steps[step] for step in pairwise([LABELS, *(each[2] for each in cut), LABELS]))
    for start, end, label in cut:
        total += roles[start:end, WITHIN, label].sum() + lengths[end - start - 1, label]
        total += roles[start, FIRST, label] + roles[end - 1, LAST, label]
        for first, length, row, value in zip(*rows[3:], strict=True):
            if row != UNKNOWN and (length == EVERYWHERE or (first, first + length) == (start, end)):
                total += value * spans[row, label]
    return total


@pytest.mark.parametrize("scale", [1, 30])
@pytest.mark.parametrize("word_count", [1, 2, 3, 5])
def test_the_best_cut_the_total_and_the_marginals_are_those_of_enumeration(word_count, scale):
    weights, rows, word_scores = random_problem(word_count, word_count, scale)
    weights.steps[:] /= scale
    cuts = list(every_cut(0, word_count))
    scores = np.array([score(cut, weights, rows, word_scores) for cut in cuts])

    best, rival_odds = lattice.best_cuts(weights, rows, word_scores)
    found = [
        (last + 1 - best.lengths[last], last + 1, best.labels[last])
        for last in np.flatnonzero(best.lengths)
    ]
    assert found == cuts[scores.argmax()]
    trails = {}
    for cut, trail in zip(cuts, scores.max() - scores, strict=True):
        trails |= {each: min(trail, trails.get(each, np.inf)) for each in set(cut) - set(found)}
    rivals = [
        sum(np.exp(-trail) for (start, end, _), trail in trails.items() if start <= word < end)
        for word in range(word_count)
    ]
    np.testing.assert_allclose(rival_odds, rivals, rtol=1e-3, atol=1e-4)

    segments = lattice.score_segments(weights, rows, 0, word_scores)
    log_total, marginals, _ = lattice.forward_backward(segments, weights.steps)
    expected = np.zeros(marginals.shape)
    for cut, chance in zip(cuts, np.exp(scores - logsumexp(scores)), strict=True):
        for start, end, label in cut:
            expected[end - 1, end - start - 1, label] += chance
    assert log_total == pytest.approx(logsumexp(scores), rel=1e-5)
    np.testing.assert_allclose(marginals, expected, atol=1e-4)


@pytest.mark.parametrize("margins", [lattice.Margins(0.0, 0.0), lattice.Margins(0.5, 1.5)])
def test_a_step_follows_the_gradient_of_finite_differences(margins):
    weights, rows, word_scores = random_problem(0, 3)
    true_cut = [(0, 2, 1), (2, 3, 0)]
    truth = Cuts(np.array([0, 2, 1]), np.array([0, 1, 0]))
    cuts = list(every_cut(0, 3))
    slots = [{each for each in cut if each[2]} for cut in cuts]
    costs = np.array([[len(each - {true_cut[0]}), true_cut[0] not in each] for each in slots])
    costs = costs @ margins

    # With huge sums of squares, AdaGrad at this rate subtracts exactly the gradient.
    stepped = Weights(*(table.copy() for table in weights))
    squares = Weights(*(np.full_like(table, 1e12) for table in weights))
    word_gradient = lattice.learn_texts(
        stepped, squares, rows, truth, np.array([0]), word_scores, 1e6, margins
    )
    gradients = [*(old - new for old, new in zip(weights, stepped, strict=True)), word_gradient]

    *tables, outside = parameters = [table.astype(float) for table in (*weights, word_scores)]

    def loss():
        scores = np.array([score(cut, tables, rows, outside) for cut in cuts])
        return logsumexp(scores + costs) - score(true_cut, tables, rows, outside)

    base = loss()
    for table, gradient in zip(parameters, gradients, strict=True):
        expected = np.zeros(table.shape)
        for cell in np.ndindex(table.shape):
            table[cell] += 1e-6
            expected[cell] = (loss() - base) / 1e-6
            table[cell] -= 1e-6
        np.testing.assert_allclose(gradient, expected, atol=1e-4)
