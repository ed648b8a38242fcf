"""The semi-Markov CRF's arithmetic (Sarawagi and Cohen, 2004): scores, Viterbi and gradients.

A text is cut into segments, each with a label. Label 0 is for a single word outside any slot.
A *lattice* holds the score of every possible segment, as `[last word, length - 1, label]`.
The score of a cut is that of its segments plus that of each step from one label to the next.

The loops are in one file because Numba's cache does not notice a change to a callee in another.
"""

from math import exp, inf, log, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.compiled import compiled
from clicklex.hashing import MISSING

Singles = NDArray[np.float32]
Indices = NDArray[np.int64]

OUTSIDE = 0
# A word feature has three weights a label: for a segment that holds, starts or ends with the word.
WITHIN, FIRST, LAST = range(3)
ROLE_COUNT = 3
UNKNOWN = MISSING
# The length of a span feature that applies to every segment of its text.
EVERYWHERE = 0
# A cut whose score trails the best by this much has no probability worth adding.
NEGLIGIBLE = -60
# One that trails by this much is left out of the rivals' odds.
FAR_BEHIND = 12
# After a pass or two, most words are so well fitted that a step on their features is wasted.
LEAST_GRADIENT = 0.01


class Weights(NamedTuple):
    """A model's parameters, or anything else that has a number for each of them."""

    words: Singles  # (word features, roles * labels)
    spans: Singles  # (span features, labels)
    lengths: Singles  # (longest segment, labels)
    steps: Singles  # (labels + 1, labels + 1), from and to; the last is the edge of the text


class Rows(NamedTuple):
    """A batch's features, as rows of `Weights`. A text has those from its bound to the next."""

    word_bounds: Indices
    word_rows: NDArray[np.int32]  # (words, features of a word)
    span_bounds: Indices
    span_firsts: Indices  # Counted from the start of the text.
    span_lengths: Indices
    span_rows: NDArray[np.int32]
    span_values: Singles


class Cuts(NamedTuple):
    """Texts cut into segments. For each word: the length and label of the segment that it ends."""

    lengths: Indices  # 0 for a word that ends none
    labels: Indices


class Margins(NamedTuple):
    """How far the true cut must beat another, for each slot that the other adds or lacks."""

    false: float
    missed: float


@compiled
def best_cuts(weights: Weights, rows: Rows, word_scores: Singles) -> tuple[Cuts, Singles]:
    """The highest-scoring cut of each text, and for each word the odds against its segment.

    `word_scores` are added to those of the features.
    """
    cuts = Cuts(np.zeros(len(word_scores), np.int64), np.zeros(len(word_scores), np.int64))
    rival_odds = np.zeros(len(word_scores), np.float32)
    reach = np.empty((len(weights.steps), 2), np.float32)
    for label, row in enumerate(weights.steps):
        reach[label, 0], reach[label, 1] = row.min(), row.max()
    for text in range(len(rows.word_bounds) - 1):
        start, end = rows.word_bounds[text], rows.word_bounds[text + 1]
        if start < end:
            lattice = score_segments(weights, rows, text, word_scores[start:end])
            lengths, labels = cuts.lengths[start:end], cuts.labels[start:end]
            starting, ending = _viterbi(lattice, weights.steps, reach, lengths, labels)
            cut = Cuts(lengths, labels)
            _add_rivals(lattice, weights.steps, starting, ending, cut, rival_odds[start:end])
    return cuts, rival_odds


@compiled
def score_segments(weights: Weights, rows: Rows, text: int, word_scores: Singles) -> Singles:
    """One text's lattice. Segments that would start before the text are left undefined."""
    longest, label_count = weights.lengths.shape
    word_count, offset = len(word_scores), rows.word_bounds[text]
    scores = word_scores.copy()
    for word in range(word_count):
        for feature in range(rows.word_rows.shape[1]):
            row = rows.word_rows[offset + word, feature]
            if row != UNKNOWN:
                for column in range(scores.shape[1]):
                    scores[word, column] += weights.words[row, column]
    roles = scores.reshape(word_count, ROLE_COUNT, label_count)

    spans = range(rows.span_bounds[text], rows.span_bounds[text + 1])
    everywhere = np.zeros(label_count, np.float32)
    for span in spans:
        row = rows.span_rows[span]
        if row != UNKNOWN and rows.span_lengths[span] == EVERYWHERE:
            for label in range(label_count):
                everywhere[label] += rows.span_values[span] * weights.spans[row, label]

    lattice = np.empty((word_count, min(longest, word_count), label_count), np.float32)
    total = np.empty(label_count, np.float32)
    for last in range(word_count):
        for label in range(label_count):
            total[label] = everywhere[label] + roles[last, LAST, label]
        for extra in range(min(longest, last + 1)):
            first = last - extra
            for label in range(label_count):
                total[label] += roles[first, WITHIN, label]
                lattice[last, extra, label] = (
                    total[label] + roles[first, FIRST, label] + weights.lengths[extra, label]
                )
            if extra:
                lattice[last, extra, OUTSIDE] = -inf

    for span in spans:
        row, extra = rows.span_rows[span], rows.span_lengths[span] - 1
        if row != UNKNOWN and 0 <= extra < longest:
            last = rows.span_firsts[span] + extra
            for label in range(label_count):
                lattice[last, extra, label] += rows.span_values[span] * weights.spans[row, label]
    return lattice


@compiled
def _viterbi(
    lattice: Singles, steps: Singles, reach: Singles, lengths: Indices, labels: Indices
) -> tuple[Singles, Singles]:
    """`reach` has the least and the greatest of each row of `steps`."""
    word_count, longest, label_count = lattice.shape
    edge = label_count
    # The best score up to a segment of each label that starts, or ends, at each word.
    starting = np.full((word_count + 1, label_count + 1), -inf, np.float32)
    ending = np.full((word_count, label_count), -inf, np.float32)
    for label in range(label_count):
        starting[0, label] = steps[edge, label]
    for last in range(word_count):
        for extra in range(min(longest, last + 1)):
            for label in range(label_count):
                score = starting[last - extra, label] + lattice[last, extra, label]
                ending[last, label] = max(ending[last, label], score)
        floor = -inf
        for before in range(label_count):
            floor = max(floor, ending[last, before] + reach[before, 0])
        for before in range(label_count):
            so_far = ending[last, before]
            # Most labels, even with their best step, are behind another with its worst.
            if so_far + reach[before, 1] < floor:
                continue
            for label in range(label_count + 1):
                score = so_far + steps[before, label]
                starting[last + 1, label] = max(starting[last + 1, label], score)

    # Finding the winners again on the way back is cheaper than noting all of them on the way out.
    last, following = word_count - 1, edge
    while last >= 0:
        label, best = OUTSIDE, -inf
        for candidate in range(label_count):
            if ending[last, candidate] + steps[candidate, following] > best:
                label, best = candidate, ending[last, candidate] + steps[candidate, following]
        length, best = 1, -inf
        for extra in range(min(longest, last + 1)):
            if starting[last - extra, label] + lattice[last, extra, label] > best:
                length, best = (
                    extra + 1,
                    starting[last - extra, label] + lattice[last, extra, label],
                )
        lengths[last], labels[last] = length, label
        last, following = last - length, label
    return starting, ending


@compiled
def _add_rivals(
    lattice: Singles, steps: Singles, starting: Singles, ending: Singles, cut: Cuts, odds: Singles
) -> None:
    """Add to each word the odds of the other segments that hold it, each by its own best cut.

    Going back from the end with Viterbi's scores, only the few that trail by little are visited.
    """
    word_count, longest, label_count = lattice.shape
    # How far the best cut with a segment of each label that starts at each word trails the winner.
    trails = np.full(starting.shape, FAR_BEHIND, np.float32)
    trails[word_count, label_count] = 0
    ends = np.empty(label_count, np.float32)
    for last in range(word_count - 1, -1, -1):
        ends[:] = FAR_BEHIND
        for following in range(label_count + 1):
            if trails[last + 1, following] < FAR_BEHIND:
                score = trails[last + 1, following] + starting[last + 1, following]
                for label in range(label_count):
                    trail = score - ending[last, label] - steps[label, following]
                    ends[label] = min(ends[label], trail)
        for label in range(label_count):
            if ends[label] >= FAR_BEHIND:
                continue
            for extra in range(min(longest, last + 1)):
                first, score = last - extra, ends[label] + ending[last, label]
                trail = score - starting[first, label] - lattice[last, extra, label]
                if trail < FAR_BEHIND:
                    trails[first, label] = min(trails[first, label], trail)
                    if cut.lengths[last] != extra + 1 or cut.labels[last] != label:
                        rival = exp(-trail)
                        for word in range(first, last + 1):
                            odds[word] += rival


@compiled
def forward_backward(lattice: Singles, steps: Singles) -> tuple[float, Singles, Singles]:
    """The log of the sum of exp(score) over all cuts, and how often each segment and step occurs.

    The forward pass keeps each alternative's share of every sum. The backward pass then only
    distributes probability by those shares, with no exponential and no risk of overflow.
    """
    word_count, longest, label_count = lattice.shape
    edge = label_count
    step_odds = np.exp(steps.astype(np.float64))
    starting = np.empty((word_count + 1, label_count + 1))
    ending_odds = np.zeros((word_count, label_count))
    starting_odds = np.zeros((word_count + 1, label_count + 1))
    shares = np.zeros(lattice.shape, np.float32)
    for label in range(label_count):
        starting[0, label] = steps[edge, label]
    for last in range(word_count):
        reach = min(longest, last + 1)
        peak = -inf
        for extra in range(reach):
            for label in range(label_count):
                peak = max(peak, starting[last - extra, label] + lattice[last, extra, label])
        for extra in range(reach):
            for label in range(label_count):
                gap = starting[last - extra, label] + lattice[last, extra, label] - peak
                if gap > NEGLIGIBLE:
                    shares[last, extra, label] = exp(np.float32(gap))
                    ending_odds[last, label] += shares[last, extra, label]
        for before in range(label_count):
            for label in range(label_count + 1):
                starting_odds[last + 1, label] += (
                    ending_odds[last, before] * step_odds[before, label]
                )
        for label in range(label_count + 1):
            starting[last + 1, label] = peak + log(starting_odds[last + 1, label])

    step_counts = np.zeros(steps.shape, np.float32)
    starts = np.zeros((word_count + 1, label_count + 1))
    starts[word_count, edge] = 1
    scale = np.empty(label_count)
    for last in range(word_count - 1, -1, -1):
        for label in range(label_count + 1):
            starts[last + 1, label] /= starting_odds[last + 1, label]
        for before in range(label_count):
            total = 0.0
            for label in range(label_count + 1):
                flow = step_odds[before, label] * starts[last + 1, label]
                step_counts[before, label] += ending_odds[last, before] * flow
                total += flow
            scale[before] = total
        for extra in range(min(longest, last + 1)):
            for label in range(label_count):
                shares[last, extra, label] *= scale[label]
                starts[last - extra, label] += shares[last, extra, label]
    for label in range(label_count):
        step_counts[edge, label] = starts[0, label]
    return float(starting[word_count, edge]), shares, step_counts


@compiled
def learn_texts(
    weights: Weights,
    squares: Weights,
    rows: Rows,
    truth: Cuts,
    texts: Indices,
    word_scores: Singles,
    rate: float,
    margins: Margins,
) -> Singles:
    """Take an AdaGrad step on each of some texts in turn. `squares` sums the squared gradients.

    `word_scores` has a row for each word of these texts, and its gradient is returned.
    """
    word_gradient = np.zeros(word_scores.shape, np.float32)
    done = 0
    for text in texts:
        start, end = rows.word_bounds[text], rows.word_bounds[text + 1]
        words = slice(done, done + end - start)
        lattice = score_segments(weights, rows, text, word_scores[words])
        cut = Cuts(truth.lengths[start:end], truth.labels[start:end])
        segment_gradient, step_gradient = _loss_gradient(lattice, weights.steps, cut, margins)
        for before in range(len(step_gradient)):
            _step(weights.steps, squares.steps, before, step_gradient[before], 1.0, rate)
        _step_features(weights, squares, rows, text, segment_gradient, word_gradient[words], rate)
        done += end - start
    return word_gradient


@compiled
def _loss_gradient(
    lattice: Singles, steps: Singles, truth: Cuts, margins: Margins
) -> tuple[Singles, Singles]:
    """The gradient of the softmax-margin loss (Gimpel and Smith, 2010)."""
    word_count, longest, label_count = lattice.shape
    for last in range(word_count):
        for extra in range(min(longest, last + 1)):
            for label in range(OUTSIDE + 1, label_count):
                lattice[last, extra, label] += margins.false
        if truth.labels[last] != OUTSIDE:
            lattice[last, truth.lengths[last] - 1, truth.labels[last]] -= (
                margins.false + margins.missed
            )

    _, segment_gradient, step_gradient = forward_backward(lattice, steps)
    before = edge = label_count
    for last in range(word_count):
        if truth.lengths[last]:
            segment_gradient[last, truth.lengths[last] - 1, truth.labels[last]] -= 1
            step_gradient[before, truth.labels[last]] -= 1
            before = truth.labels[last]
    step_gradient[before, edge] -= 1
    return segment_gradient, step_gradient


@compiled
def _step_features(
    weights: Weights,
    squares: Weights,
    rows: Rows,
    text: int,
    segment_gradient: Singles,
    word_gradient: Singles,
    rate: float,
) -> None:
    """Trace the lattice's gradient back through `score_segments`, and step each feature."""
    word_count, longest, label_count = segment_gradient.shape
    offset = rows.word_bounds[text]
    roles = word_gradient.reshape(word_count, ROLE_COUNT, label_count)
    length_gradient = np.zeros((longest + 1, label_count), np.float32)
    everywhere, total = length_gradient[longest], np.empty(label_count, np.float32)
    for last in range(word_count):
        total[:] = 0
        for extra in range(min(longest, last + 1) - 1, -1, -1):
            for label in range(label_count):
                gradient = segment_gradient[last, extra, label]
                total[label] += gradient
                length_gradient[extra, label] += gradient
                roles[last - extra, FIRST, label] += gradient
                roles[last - extra, WITHIN, label] += total[label]
        for label in range(label_count):
            roles[last, LAST, label] = total[label]
            everywhere[label] += total[label]

    for word in range(word_count):
        gradient_row = word_gradient[word]
        if _largest(gradient_row) < LEAST_GRADIENT:
            continue
        for feature in range(rows.word_rows.shape[1]):
            row = rows.word_rows[offset + word, feature]
            if row != UNKNOWN:
                _step(weights.words, squares.words, row, gradient_row, 1.0, rate)
    for span in range(rows.span_bounds[text], rows.span_bounds[text + 1]):
        row, extra = rows.span_rows[span], rows.span_lengths[span] - 1
        if row != UNKNOWN and extra < longest:
            last = rows.span_firsts[span] + extra
            gradient_row = segment_gradient[last, extra] if extra >= 0 else everywhere
            _step(weights.spans, squares.spans, row, gradient_row, rows.span_values[span], rate)
    for extra in range(longest):
        _step(weights.lengths, squares.lengths, extra, length_gradient[extra], 1.0, rate)


@compiled
def _largest(gradient: Singles) -> float:
    largest = np.float32(0)
    for column in range(len(gradient)):
        largest = max(largest, abs(gradient[column]))
    return float(largest)


@compiled
def _step(
    weights: Singles, squares: Singles, row: int, gradient: Singles, value: float, rate: float
) -> None:
    for column in range(len(gradient)):
        slope = np.float32(value) * gradient[column]
        squares[row, column] += slope * slope
        weights[row, column] -= np.float32(rate) * slope / sqrt(squares[row, column])
