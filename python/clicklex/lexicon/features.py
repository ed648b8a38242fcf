"""What list matches say about a whole text. The same code serves training and prediction."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.lexicon.lexicon import WEIGHTINGS, Matches, Scores


class ListEvidence(NamedTuple):
    """For each text and list: whether it has an entry, and the highest score of each weighting."""

    has_match: NDArray[np.bool_]  # (texts, lists)
    highest_scores: Scores  # (texts, lists, WEIGHTINGS); NaN where there is no score


def list_evidence(matches: Matches) -> ListEvidence:
    """The list features of the paper's domain classifier."""
    shape = (matches.text_count, len(matches.list_names))
    has_match = np.zeros(shape, np.bool_)
    has_match[matches.texts, matches.lists] = True
    highest = np.full((*shape, len(WEIGHTINGS)), np.nan, np.float32)
    cells = (matches.texts * shape[1] + matches.lists)[:, np.newaxis] * len(WEIGHTINGS)
    np.fmax.at(
        highest.reshape(-1), (cells + np.arange(len(WEIGHTINGS))).ravel(), matches.scores.ravel()
    )
    return ListEvidence(has_match, highest)
