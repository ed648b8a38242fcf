"""Find a listed name whole, though it is longer than any value that its slot was labelled with."""

from collections.abc import Mapping, Sequence

import numpy as np

from clicklex.lexicon.lexicon import Matches
from clicklex.tagging.lattice import OUTSIDE, Cuts, Indices, Singles

LEAST_WEIGHT = 0.5
# A long name counts even with no slot inside it, if a word of it had these odds of being in one.
LEAST_ODDS = 0.1
NEVER = np.iinfo(np.int64).max


def longest_labelled(
    list_names: Sequence[str],
    lists_of_slots: Mapping[str, Sequence[str]],
    longest: Mapping[str, int],
) -> Indices:
    """For each list and label, the longest labelled value, or NEVER if they do not go together."""
    table = np.full((len(list_names), len(lists_of_slots) + 1), NEVER)
    for label, (slot, lists) in enumerate(lists_of_slots.items(), start=1):
        table[np.isin(list_names, lists), label] = longest.get(slot, NEVER)
    return table


def widen(
    cuts: Cuts, rival_odds: Singles, firsts: Indices, matches: Matches, longest: Indices
) -> None:
    """Widen a value to the long name around it, unless a value crosses the name's edge."""
    is_long = matches.word_counts > longest.min(axis=1)[matches.lists]
    rows = np.flatnonzero(is_long & (matches.weights >= LEAST_WEIGHT))
    for row in rows[matches.word_counts[rows].argsort(kind="stable")].tolist():
        first, length = firsts[row], matches.word_counts[row]
        words = slice(first, first + length)
        is_enclosed = cuts.lengths[words][-1] > 0 and cuts.lengths[words].sum() == length
        labels = set(cuts.labels[words].tolist()) - {OUTSIDE}
        if not labels and rival_odds[words].max() >= LEAST_ODDS:
            labels = set(np.flatnonzero(longest[matches.lists[row]] != NEVER).tolist())
        if is_enclosed and len(labels) == 1 and length > longest[matches.lists[row], min(labels)]:
            cuts.lengths[words], cuts.labels[words] = 0, OUTSIDE
            cuts.lengths[words][-1], cuts.labels[words][-1] = length, min(labels)
