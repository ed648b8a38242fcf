"""Beam search for the best queries.

A hypothesis is a sequence of options that do not overlap, in any order. The words that it leaves
out are dropped, so every hypothesis is also a finished query, and dropping takes no search.
"""

from typing import NamedTuple

import numpy as np

from clicklex.compiled import compiled
from clicklex.hashing import mix
from clicklex.translation.features import (
    DISTORTION,
    DROPPED_WORDS,
    FEATURE_COUNT,
    LANGUAGE_MODEL,
    REORDERING,
)
from clicklex.translation.language_model import BOUNDARY, LanguageModel, log_probability
from clicklex.translation.options import Options, best_options
from clicklex.translation.phrases import Phrases
from clicklex.translation.sentences import Floats, Integers, Sentences
from clicklex.translation.word_model import AFTER, AT_EDGE, BEFORE, move

# The options still open to a hypothesis are one integer's bits.
MOST_OPTIONS = 48
# The most words of an utterance that a query may draw on.
MOST_COVERED = 32
BEAM = 8
NONE = -1

# A hypothesis's integer columns: its last option, the one before it, its open options, its last two
# words, a hash of all its words, and a hash of all that its future depends on.
OPTION, PARENT, OPEN, BEFORE_LAST, LAST, QUERY, STATE = range(7)
# Its score so far, and that plus an estimate of what is left to gain.
SCORE, ESTIMATE = range(2)


class Candidates(NamedTuple):
    """The queries of utterance `n` are rows `starts[n]` to `starts[n + 1]`, best first."""

    queries: Sentences
    features: Floats
    starts: Integers


class Stacks(NamedTuple):
    """Stack `n` is the `sizes[n]` rows from `n * beam` on. Its hypotheses cover `n` words."""

    hypotheses: Integers
    scores: Floats
    sizes: Integers
    beam: int


@compiled
def decode(
    utterances: Sentences,
    predictions: Floats,
    phrases: Phrases,
    language: LanguageModel,
    weights: Floats,
    count: int,
    beam: int,
) -> Candidates:
    """Up to `count` different queries for each utterance. `predictions` are the word model's."""
    rows = (MOST_COVERED + 1) * beam
    stacks = Stacks(
        np.empty((rows, STATE + 1), np.int64),
        np.empty((rows, 2)),
        np.empty(MOST_COVERED + 1, np.int64),
        beam,
    )
    starts = np.zeros(len(utterances.starts), np.int64)
    features = np.zeros(((len(starts) - 1) * count, FEATURE_COUNT))
    query_words, query_starts = [0][:0], [0]

    for utterance in range(len(starts) - 1):
        first, end = utterances.starts[utterance], utterances.starts[utterance + 1]
        words, moves = utterances.words[first:end], predictions[first:end]
        options = best_options(
            words, moves, phrases, language, weights, weights[LANGUAGE_MODEL], MOST_OPTIONS
        )
        finished = _search(stacks, options, moves, language, weights)
        row = starts[utterance]
        given = [0][:0]
        while row - starts[utterance] < count and finished.max() > -np.inf:
            best = int(finished.argmax())
            finished[best] = -np.inf
            if stacks.hypotheses[best, QUERY] in given:
                continue
            given.append(stacks.hypotheses[best, QUERY])
            _retrace(stacks.hypotheses, best, options, moves, language, features[row], query_words)
            features[row, DROPPED_WORDS] += len(words)
            query_starts.append(len(query_words))
            row += 1
        starts[utterance + 1] = row
    queries = Sentences(np.array(query_words, np.int32), np.array(query_starts))
    return Candidates(queries, features[: starts[-1]], starts)


@compiled
def _search(
    stacks: Stacks, options: Options, moves: Floats, language: LanguageModel, weights: Floats
) -> Floats:
    """Fill the stacks, and give each hypothesis's score if the query ends there."""
    hypotheses, scores, sizes, beam = stacks
    firsts, lasts, targets = options.firsts, options.lasts, options.targets
    overlaps, future_gains = _overlaps(options), _future_gains(options, len(moves))
    finished = np.full(len(hypotheses), -np.inf)
    # The least estimate with which a hypothesis can enter each stack.
    cutoffs = np.full(len(sizes), -np.inf)
    new = np.empty(STATE + 1, np.int64)
    sizes[0], sizes[1:] = 1, 0
    hypotheses[0], scores[0] = 0, 0.0
    hypotheses[0, OPTION], hypotheses[0, OPEN] = NONE, (1 << len(firsts)) - 1
    hypotheses[0, BEFORE_LAST] = hypotheses[0, LAST] = BOUNDARY

    for covered in range(len(sizes)):
        for parent in range(covered * beam, covered * beam + sizes[covered]):
            previous = hypotheses[parent, OPTION]
            last = NONE if previous == NONE else lasts[previous]
            if covered:
                before_last, latest = hypotheses[parent, BEFORE_LAST], hypotheses[parent, LAST]
                fluency = log_probability(language, before_last, latest, BOUNDARY)
                finished[parent] = (
                    scores[parent, SCORE]
                    + weights[LANGUAGE_MODEL] * fluency
                    + weights[REORDERING] * moves[last, AFTER + AT_EDGE]
                )
            for option in range(len(firsts)):
                stack = covered + lasts[option] + 1 - firsts[option]
                if stack > MOST_COVERED or not hypotheses[parent, OPEN] >> option & 1:
                    continue
                reordering, distortion = _jump(moves, last, firsts[option])
                score = scores[parent, SCORE] + options.scores[option]
                score += weights[REORDERING] * reordering + weights[DISTORTION] * distortion
                left = scores[parent, ESTIMATE] - scores[parent, SCORE] - future_gains[option]
                # The language model is the slow part, and it can only lower the score.
                if weights[LANGUAGE_MODEL] >= 0 and score + left <= cutoffs[stack]:
                    continue
                before_last, latest = hypotheses[parent, BEFORE_LAST], hypotheses[parent, LAST]
                query = hypotheses[parent, QUERY]
                for place in range(targets.shape[1]):
                    word = targets[option, place]
                    if not word:
                        break
                    fluency = log_probability(language, before_last, latest, word)
                    score += weights[LANGUAGE_MODEL] * fluency
                    before_last, latest, query = latest, word, mix(query, word)
                if score + left > cutoffs[stack]:
                    new[OPTION], new[PARENT], new[QUERY] = option, parent, query
                    new[BEFORE_LAST], new[LAST] = before_last, latest
                    new[OPEN] = hypotheses[parent, OPEN] & ~overlaps[option]
                    new[STATE] = mix(mix(query, new[OPEN]), lasts[option])
                    cutoffs[stack] = _push(stacks, stack, new, score, score + left)
    return finished


@compiled
def _jump(moves: Floats, last: int, following: int) -> tuple[float, int]:
    """The features `reordering` and `distortion` of going from one word, or NONE, to another."""
    if last == NONE:
        return moves[following, BEFORE + AT_EDGE], 0
    kind = move(last, following)
    return moves[last, AFTER + kind] + moves[following, BEFORE + kind], max(last - following, 0)


@compiled
def _overlaps(options: Options) -> Integers:
    """For each option, the bits of those that share a word with it."""
    firsts, lasts = options.firsts, options.lasts
    overlaps = np.zeros(len(firsts), np.int64)
    for one in range(len(firsts)):
        for other in range(len(firsts)):
            if firsts[one] <= lasts[other] and firsts[other] <= lasts[one]:
                overlaps[one] |= 1 << other
    return overlaps


@compiled
def _future_gains(options: Options, word_count: int) -> Floats:
    """For each option, the future cost: what its words could have gained in any option."""
    best = np.zeros(word_count)
    for option, estimate in enumerate(options.estimates):
        first, end = options.firsts[option], options.lasts[option] + 1
        for place in range(first, end):
            best[place] = max(best[place], estimate / (end - first))
    future_gains = np.empty(len(options.firsts))
    for option in range(len(future_gains)):
        future_gains[option] = best[options.firsts[option] : options.lasts[option] + 1].sum()
    return future_gains


@compiled
def _push(stacks: Stacks, stack: int, new: Integers, score: float, estimate: float) -> float:
    """Recombine with a hypothesis in the same state, or add or evict one. Give the new cutoff."""
    hypotheses, scores, sizes, beam = stacks
    first = worst = stack * beam
    end, row = first + sizes[stack], NONE
    for other in range(first, end):
        if hypotheses[other, STATE] == new[STATE]:
            row = other
        if scores[other, ESTIMATE] < scores[worst, ESTIMATE]:
            worst = other
    is_wanted = row == NONE or score > scores[row, SCORE]
    if row == NONE and sizes[stack] < beam:
        row = end
        sizes[stack] += 1
    elif row == NONE:
        row = worst
    if is_wanted:
        for column in range(len(new)):
            hypotheses[row, column] = new[column]
        scores[row, SCORE], scores[row, ESTIMATE] = score, estimate
    if sizes[stack] < beam:
        return -np.inf
    cutoff = np.inf
    for other in range(first, first + beam):
        cutoff = min(cutoff, scores[other, ESTIMATE])
    return cutoff


@compiled
def _retrace(
    hypotheses: Integers,
    row: int,
    options: Options,
    moves: Floats,
    language: LanguageModel,
    features: Floats,
    words: list[int],
) -> None:
    """Add a finished hypothesis's features to `features`, and its words to `words`."""
    chosen = []
    while hypotheses[row, OPTION] != NONE:
        chosen.append(hypotheses[row, OPTION])
        row = hypotheses[row, PARENT]
    before_last = latest = BOUNDARY
    last = NONE
    for option in chosen[::-1]:
        features += options.features[option]
        reordering, distortion = _jump(moves, last, options.firsts[option])
        features[REORDERING] += reordering
        features[DISTORTION] += distortion
        last = options.lasts[option]
        for word in options.targets[option]:
            if word:
                features[LANGUAGE_MODEL] += log_probability(language, before_last, latest, word)
                before_last, latest = latest, word
                words.append(word)
    features[LANGUAGE_MODEL] += log_probability(language, before_last, latest, BOUNDARY)
    features[REORDERING] += moves[last, AFTER + AT_EDGE]
