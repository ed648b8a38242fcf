"""The slot values of the training set, as one more weighted list for each slot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from clicklex.lexicon.lexicon import Lexicon, Matches
from clicklex.tagging.batch import Batch
from clicklex.tagging.lattice import Cuts


def learn_seen_values(
    batch: Batch, truth: Cuts, slot_names: Sequence[str]
) -> tuple[Lexicon, Matches]:
    """The values, each weighted by the share of its uses that were tagged, and their matches.

    Each match is weighted as if it were left out of training. Otherwise every true slot would
    have one, and the model would learn to find nothing new.
    """
    values: dict[str, Counter[str]] = {name: Counter() for name in slot_names}
    for words, slots in zip(batch.texts, batch.slots(truth, slot_names), strict=True):
        for start, end, name in slots:
            values[name][" ".join(words[start:end])] += 1
    times_tagged = Lexicon.from_weights(values)

    matches = times_tagged.match(batch.texts).in_lists(slot_names)
    uses = np.bincount(matches.entries, minlength=len(times_tagged.scores))[:, np.newaxis]
    lasts = batch.bounds[matches.texts] + matches.first_words + matches.word_counts - 1
    is_tagged = (truth.lengths[lasts] == matches.word_counts) & (
        truth.labels[lasts] == matches.lists + 1
    )
    # One extra untagged use keeps a value that was seen once from looking certain.
    shares = times_tagged.scores / (uses + 1)
    shares_without = (matches.scores - is_tagged[:, np.newaxis]) / uses[matches.entries]
    return (
        replace(times_tagged, scores=shares.astype(np.float32)),
        matches._replace(scores=shares_without.astype(np.float32)).only(shares_without[:, 0] > 0),
    )
