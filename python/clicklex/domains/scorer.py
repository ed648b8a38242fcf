"""What every model of domains learns from, and what it gives."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from clicklex.domains.ngrams import Indices
from clicklex.lexicon.lexicon import Matches
from clicklex.model.folder import Part
from clicklex.text.tokens import Texts

Scores = NDArray[np.floating]


class Batch(NamedTuple):
    """Texts as normalised words, the list entries in them, and any encoder's vector for each."""

    texts: Texts
    matches: Matches
    vectors: NDArray[np.float32] | None = None


class TrainingRows(NamedTuple):
    """Training rows. Labels count from 0, and every label has a row."""

    texts: Texts
    matches: Matches
    labels: Indices
    # The first rows are real utterances. The rest are copies with some words hidden.
    real_count: int
    # How much each row counts. None is 1 for all.
    weights: NDArray[np.float64] | None = None

    @property
    def real_texts(self) -> Texts:
        return self.texts[: self.real_count]


class Scorer(Protocol):
    """A fitted model. It never changes, so threads may share one."""

    def scores(self, batch: Batch) -> Scores:
        """A row for each text and a column for each domain. Higher is likelier, on any scale."""

    def to_part(self) -> Part: ...


def column_per_domain(weights: NDArray[np.floating]) -> NDArray[np.float32]:
    """With two classes, scikit-learn gives only the second's lead. Share that between them."""
    if weights.shape[1] == 1:
        weights = np.hstack([-weights, weights]) / 2
    return np.ascontiguousarray(weights, np.float32)
