"""Hide words in training, so that a model must also learn from context and from the lists."""

import numpy as np
from numpy.typing import NDArray

from clicklex.tagging.batch import Batch
from clicklex.tagging.lattice import OUTSIDE, Cuts

# A word seen n times is hidden with the chance RARITY / (RARITY + n).
RARITY = 1.0
# The chance that all the words of a slot value are hidden, as those of a new name would be.
VALUE_DROPOUT = 0.2
# After fewer utterances than this, most words and values are new, so more are hidden.
FEW_TEXTS, RARITY_OF_FEW, VALUE_DROPOUT_OF_FEW = 2000, 3.0, 0.3
# CRFsuite gets one draw for all its passes, so fewer words are hidden from it.
RARITY_OF_ONE_DRAW = 0.5


def words_to_hide(
    batch: Batch, truth: Cuts, random: np.random.Generator, is_only_draw: bool = False
) -> NDArray[np.bool_]:
    """Draw, for each word, whether to treat it as never seen."""
    rarity, chance = RARITY_OF_ONE_DRAW if is_only_draw else RARITY, VALUE_DROPOUT
    if len(batch.texts) < FEW_TEXTS:
        rarity, chance = RARITY_OF_FEW, VALUE_DROPOUT_OF_FEW
    counts = np.bincount(batch.words)[batch.words]
    is_hidden_word = random.random(len(counts)) < rarity / (rarity + counts)
    lasts = np.flatnonzero(truth.lengths)
    is_hidden_value = (truth.labels[lasts] != OUTSIDE) & (random.random(len(lasts)) < chance)
    is_hidden: NDArray[np.bool_] = is_hidden_word | is_hidden_value.repeat(truth.lengths[lasts])
    return is_hidden
