"""What every model of domains learns from, and what it gives."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from clicklex.domains.ngrams import Indices, Texts
from clicklex.lexicon.lexicon import Matches
from clicklex.model.folder import Part

Scores = NDArray[np.floating]


class Lessons(NamedTuple):
    """Training rows. Labels count from 0, and every label has a row."""

    texts: Texts
    matches: Matches
    labels: Indices
    # The first rows are real utterances. The rest are copies with some words hidden.
    real_count: int

    @property
    def real_texts(self) -> Texts:
        return self.texts[: self.real_count]


class Scorer(Protocol):
    """A fitted model. It never changes, so threads may share one."""

    def scores(self, texts: Texts, matches: Matches) -> Scores:
        """A row for each text and a column for each domain. Higher is likelier, on any scale."""

    def to_part(self) -> Part: ...
