"""Word alignment: IBM Model 1 in each direction, with a prior that a word translates itself."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from clicklex.compiled import compiled
from clicklex.hashing import empty_slots, slot_of
from clicklex.translation.corpus import Corpus
from clicklex.translation.sentences import Floats, Integers, Sentences

UNALIGNED = -1
ITERATIONS = 5
# The chance that a word comes from no word. Most of an utterance does, and little of a query.
SOURCE_NULL_PRIOR = 0.6
TARGET_NULL_PRIOR = 0.05
# Any word may come from no word, at least this share of the time.
NULL_SMOOTHING = 0.1
# Pseudo-counts: for a word with itself, and for "select" with "selection".
SAME_WORD_COUNT = 5.0
SAME_STEM_COUNT = 1.0
STEM_LETTERS = 5
# Each pseudo-count also raises the odds of a link by this much, so that it still tells words
# apart when thousands of pairs share one wording.
PRIOR_ODDS = 4
# How much likelier a link is just after the last. Of two "the"s, it picks the one in the name.
NEXT_WORD_ODDS = 4.0
# Most pairs of words co-occur only once, which is no evidence. They all share this number.
SEEN_ONCE = 0
TINY = 1e-12


class Direction(NamedTuple):
    """Each `emitted` word comes from one `given` word of its pair, or from none."""

    given: Sentences
    emitted: Sentences
    # For each pair, a grid with a row for each source word: the number of the two words together.
    cells: Integers
    is_source_given: bool
    null_prior: float


def align(corpus: Corpus) -> tuple[Integers, Integers]:
    """For each source word the place of a word in its target, and the same the other way."""
    sources, targets = corpus.sources, corpus.targets
    stems = pc.utf8_slice_codeunits(corpus.vocabulary, 0, STEM_LETTERS).dictionary_encode()
    stem_of = stems.indices.to_numpy()
    cell_count = int(sources.lengths @ targets.lengths)
    cells, source_words, target_words, counts = _word_pairs(sources, targets, stem_of, cell_count)
    priors = (stem_of[source_words] == stem_of[target_words]) * SAME_STEM_COUNT
    priors[source_words == target_words] = SAME_WORD_COUNT
    priors[SEEN_ONCE] = 0
    # Leave one out, or a rare word would explain every word that it happens to occur with.
    credits = 1 - 1 / counts

    with ThreadPoolExecutor(2) as threads:
        of_sources, of_targets = threads.map(
            lambda direction, given_words: _train(direction, given_words, priors, credits),
            [
                Direction(targets, sources, cells, False, SOURCE_NULL_PRIOR),
                Direction(sources, targets, cells, True, TARGET_NULL_PRIOR),
            ],
            [target_words, source_words],
        )
    _unlink_fillers(sources, targets, of_sources, of_targets)
    return of_sources, of_targets


def _train(
    direction: Direction, given_words: Integers, priors: Floats, credits: Floats
) -> Integers:
    """Expectation maximisation, then the best links."""
    word_counts = np.bincount(direction.emitted.words)
    # A word's probability and its expected count lie together, since each visit needs both.
    table = np.stack([1 + PRIOR_ODDS * priors, np.zeros_like(priors)], axis=1)
    from_null = np.ones(len(word_counts))
    for _ in range(ITERATIONS):
        null_counts = _expect(direction, table, from_null)
        _maximize(table, given_words, priors, credits)
        null_counts += NULL_SMOOTHING * word_counts
        from_null = null_counts / null_counts.sum()
    shape = direction.emitted.lengths.max(), direction.given.lengths.max() + 1
    return _best_links(direction, table, from_null, np.empty(shape, np.int64))


@compiled
def _word_pairs(
    sources: Sentences, targets: Sentences, stem_of: Integers, cell_count: int
) -> tuple[Integers, Integers, Integers, Integers]:
    """Number the word pairs that co-occur: the cells, then each number's two words and count."""
    cells = np.empty(cell_count, np.int32)
    slots = empty_slots(1.2 * len(cells))
    # A row for each pair. Like the table's, their memory is taken only as they fill.
    keys, pair_counts = np.empty(len(cells) + 1, np.int64), np.zeros(len(cells) + 1, np.int32)
    cell, count = 0, 1
    for pair in range(len(sources.starts) - 1):
        for source in sources.words[sources.starts[pair] : sources.starts[pair + 1]]:
            for position in range(targets.starts[pair], targets.starts[pair + 1]):
                key = source << 32 | targets.words[position]
                slot = slot_of(slots, keys, key)
                if not slots[slot]:
                    keys[count] = key
                    count += 1
                    slots[slot] = count
                cells[cell] = slots[slot] - 1
                pair_counts[cells[cell]] += 1
                cell += 1

    numbers, kept = np.full(count, SEEN_ONCE, np.int32), 1
    keys[SEEN_ONCE], pair_counts[SEEN_ONCE] = 0, 1
    for row in range(1, count):
        if pair_counts[row] > 1 or stem_of[keys[row] >> 32] == stem_of[keys[row] & 0xFFFFFFFF]:
            keys[kept], pair_counts[kept], numbers[row] = keys[row], pair_counts[row], kept
            kept += 1
    for cell in range(len(cells)):
        cells[cell] = numbers[cells[cell]]
    source_words, target_words = keys[:kept] >> 32, keys[:kept] & 0xFFFFFFFF
    return (
        cells,
        source_words.astype(np.int32),
        target_words.astype(np.int32),
        pair_counts[:kept].copy(),
    )


@compiled
def _shape(direction: Direction, pair: int) -> tuple[int, int, int, int]:
    """How many words are given and emitted, and how far one more of each moves in the grid."""
    given = direction.given.starts[pair + 1] - direction.given.starts[pair]
    emitted = direction.emitted.starts[pair + 1] - direction.emitted.starts[pair]
    if direction.is_source_given:
        return given, emitted, emitted, 1
    return given, emitted, 1, given


@compiled
def _expect(direction: Direction, table: Floats, from_null: Floats) -> Floats:
    """Add expected counts to the table's second column, and give those of unaligned words."""
    null_counts = np.zeros(len(from_null))
    cells, emitted, grid = direction.cells, direction.emitted, 0
    for pair in range(len(emitted.starts) - 1):
        given_count, emitted_count, given_step, emitted_step = _shape(direction, pair)
        null_odds = direction.null_prior / (1 - direction.null_prior) * given_count
        for place in range(emitted_count):
            word, first = emitted.words[emitted.starts[pair] + place], grid + place * emitted_step
            total = null_share = null_odds * from_null[word]
            for given in range(given_count):
                total += table[cells[first + given * given_step], 0]
            null_counts[word] += null_share / total
            for given in range(given_count):
                cell = cells[first + given * given_step]
                table[cell, 1] += table[cell, 0] / total
        grid += given_count * emitted_count
    return null_counts


@compiled
def _maximize(table: Floats, given_words: Integers, priors: Floats, credits: Floats) -> None:
    totals = np.full(given_words.max() + 1, SAME_WORD_COUNT)
    for cell in range(len(table)):
        totals[given_words[cell]] += table[cell, 1]
    for cell in range(len(table)):
        count = table[cell, 1] * credits[cell] + priors[cell] + TINY
        odds = 1 + PRIOR_ODDS * priors[cell]
        table[cell, 0], table[cell, 1] = odds * count / totals[given_words[cell]], 0.0


@compiled
def _best_links(
    direction: Direction, table: Floats, from_null: Floats, previous: Integers
) -> Integers:
    """Viterbi. State 0 is no word, and state `n` is given word `n - 1`.

    `previous` is room for the state before each emitted word and state.
    """
    cells, emitted, grid = direction.cells, direction.emitted, 0
    links = np.empty(len(emitted.words), np.int8)
    scores = np.empty(previous.shape[1])
    for pair in range(len(emitted.starts) - 1):
        given_count, emitted_count, given_step, emitted_step = _shape(direction, pair)
        null_odds = direction.null_prior / (1 - direction.null_prior) * given_count
        best = 0
        scores[0], scores[1 : given_count + 1] = 1.0, 0.0
        for place in range(emitted_count):
            first, scale = grid + place * emitted_step, scores[best]
            for state in range(given_count, 0, -1):
                onward = NEXT_WORD_ODDS * scores[state - 1] / scale if state > 1 else 0.0
                previous[place, state] = state - 1 if onward > 1 else best
                scores[state] = max(onward, 1.0) * table[cells[first + (state - 1) * given_step], 0]
            previous[place, 0] = best
            scores[0] = null_odds * from_null[emitted.words[emitted.starts[pair] + place]]
            for state in range(given_count + 1):
                if state == 0 or scores[state] > scores[best]:
                    best = state
        for place in range(emitted_count - 1, -1, -1):
            links[emitted.starts[pair] + place] = best - 1
            best = previous[place, best]
        grid += given_count * emitted_count
    return links


@compiled
def _unlink_fillers(
    sources: Sentences, targets: Sentences, of_sources: Integers, of_targets: Integers
) -> None:
    """A query word that is copied needs no other source: "make a" is no part of "reservation"."""
    for pair in range(len(sources.starts) - 1):
        first = sources.starts[pair]
        for source in range(first, sources.starts[pair + 1]):
            if of_sources[source] == UNALIGNED:
                continue
            target = targets.starts[pair] + of_sources[source]
            origin = first + of_targets[target]
            is_copied = origin >= first and sources.words[origin] == targets.words[target]
            if is_copied and origin != source:
                of_sources[source] = UNALIGNED
