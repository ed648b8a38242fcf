"""The paper's domain classifier: boosted stumps on word 1-3-grams and list evidence."""

from __future__ import annotations

import json
from dataclasses import dataclass

import numpy as np

from clicklex.boosting.stumps import Stumps
from clicklex.domains.ngrams import Family, Ngrams
from clicklex.domains.scorer import Batch, Scores, TrainingRows
from clicklex.domains.sparse_matrix import SparseMatrix
from clicklex.lexicon.features import list_evidence
from clicklex.lexicon.lexicon import Matches
from clicklex.model.folder import Part
from clicklex.text.tokens import Texts

FAMILIES = (Family.WORD, Family.BIGRAM, Family.TRIGRAM)
ROUNDS = 1000


@dataclass(frozen=True, eq=False)
class StumpScorer:
    """Stumps on whether an n-gram or a list is present, and on each list's highest scores."""

    ngrams: Ngrams
    list_names: tuple[str, ...]
    stumps: Stumps

    @classmethod
    def fit(cls, training: TrainingRows) -> StumpScorer:
        # Here, so that prediction never waits for scikit-learn and Numba.
        from clicklex.boosting.estimator import BoostedStumps

        ngrams = Ngrams.learn(training.real_texts, FAMILIES)
        features = _features(ngrams, training.texts, training.matches).tocsr()
        booster = BoostedStumps(n_rounds=ROUNDS).fit(features, training.labels, training.weights)
        return cls(ngrams, training.matches.list_names, booster.stumps_)

    def scores(self, batch: Batch) -> Scores:
        matches = batch.matches.in_lists(self.list_names)
        values, rows, columns, _ = _features(self.ngrams, batch.texts, matches)
        return self.stumps.scores_of_entries(values, rows, columns, len(batch.texts))

    def to_part(self) -> Part:
        settings = {"lists": self.list_names, "stumps": self.stumps.to_dict()}
        return {**self.ngrams.to_part("stumps"), "stumps.json": json.dumps(settings).encode()}

    @classmethod
    def from_part(cls, part: Part) -> StumpScorer:
        settings = json.loads(part["stumps.json"])
        stumps = Stumps.from_dict(settings["stumps"])
        return cls(Ngrams.from_part(part, "stumps"), tuple(settings["lists"]), stumps)


def _features(ngrams: Ngrams, texts: Texts, matches: Matches) -> SparseMatrix:
    """A column of 0 or 1 for each n-gram; then for each list a flag and its highest scores.

    A list that has no match is all zeros. A match that lacks a score has NaN for it.
    """
    has_match, scores = list_evidence(matches)
    flags = has_match[..., np.newaxis]
    evidence = np.concatenate([flags, np.where(flags, scores, 0)], axis=-1).reshape(len(texts), -1)
    list_rows, list_columns = evidence.nonzero()
    rows, columns = ngrams.find(texts)
    rows, columns = np.divmod(np.unique(rows * len(ngrams) + columns), len(ngrams))
    return SparseMatrix(
        np.append(np.ones(len(rows)), evidence[list_rows, list_columns]),
        np.append(rows, list_rows),
        np.append(columns, len(ngrams) + list_columns),
        (len(texts), len(ngrams) + evidence.shape[1]),
    )
