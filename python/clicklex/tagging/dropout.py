"""Hide words in training, so that a model must also learn from context and from the lists."""

import numpy as np
from numpy.typing import NDArray

from clicklex.tagging.batch import Batch
from clicklex.tagging.lattice import OUTSIDE, Cuts

# A word seen n times is hidden with the chance RARITY / (RARITY + n).
RARITY = 0.5
# The chance that all the words of a slot value are hidden, as those of a new name would be.
VALUE_DROPOUT = 0.2


def words_to_hide(batch: Batch, truth: Cuts, random: np.random.Generator) -> NDArray[np.bool_]:
    """Draw, for each word, whether to treat it as never seen."""
    counts = np.bincount(batch.words)[batch.words]
    is_hidden_word = random.random(len(counts)) < RARITY / (RARITY + counts)
    lasts = np.flatnonzero(truth.lengths)
    is_hidden_value = (truth.labels[lasts] != OUTSIDE) & (random.random(len(lasts)) < VALUE_DROPOUT)
    is_hidden: NDArray[np.bool_] = is_hidden_word | is_hidden_value.repeat(truth.lengths[lasts])
    return is_hidden
