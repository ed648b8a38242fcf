"""A quick guess at each text's domain, which tells the tagger what slots to expect."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.tagging.batch import Batch
from clicklex.tagging.keys import KeyIndex, Keys, template_keys
from clicklex.tagging.lattice import OUTSIDE, UNKNOWN, Cuts, Indices, Singles
from clicklex.tagging.word_features import WORDS_AND_PAIRS

FOLD_COUNT = 3
ERROR_COST = 0.1
# The domain of the examples that clicks give, beside labelled ones.
OF_THE_LOG = "(the log)"
NO_DOMAINS = ("", OF_THE_LOG)
# A domain rules out the slots that it never had, given this many utterances or this confidence.
ENOUGH_UTTERANCES, ENOUGH_CONFIDENCE = 30, 0.8

# What the folder's classifier says of a text: its domain, and the confidence.
Answer = tuple[str | None, float]


class DomainHint(NamedTuple):
    """A linear classifier of words and pairs. It is the tagger's own, so the tagger works alone."""

    key_index: KeyIndex
    weights: Singles  # (features + 1, domains). The last row, of zeros, is that of UNKNOWN.
    # A tagger of format 1 has neither of these.
    names: Sequence[str] = ()
    # (domains, labels): how many values each has. For OUTSIDE, how many utterances.
    uses: Indices = np.empty((0, 0), np.int64)

    @classmethod
    def learn(
        cls,
        batch: Batch,
        traits: Keys,
        domains: Sequence[str | None],
        truth: Cuts,
        label_count: int,
    ) -> tuple[DomainHint, Indices]:
        """The classifier, and for each text the guess of one that was trained without it."""
        from scipy import sparse

        names, labels = np.unique([domain or "" for domain in domains], return_inverse=True)
        keys = template_keys(traits, batch.bounds, WORDS_AND_PAIRS)
        index = KeyIndex(np.unique(keys))
        rows = index.rows(keys).ravel()
        bounds = (batch.bounds * keys.shape[1]).astype(np.int32)
        counts = sparse.csr_array((np.ones(len(rows)), rows, bounds))
        counts.sum_duplicates()

        guesses, folds = np.empty_like(labels), np.arange(len(labels)) % FOLD_COUNT
        for is_left_out in (folds == fold for fold in np.unique(folds)):
            weights = _fit(counts[~is_left_out], labels[~is_left_out], labels.max() + 1)
            guesses[is_left_out] = (counts[is_left_out] @ weights[:UNKNOWN]).argmax(axis=1)
        uses = np.zeros((len(names), label_count), np.int64)
        np.add.at(uses, (labels[batch.text_of_each_word()], truth.labels), 1)
        # A slot that was learned with no domain, as from clicks, may be in any.
        uses += uses[np.isin(names, NO_DOMAINS)].sum(axis=0)
        uses[:, OUTSIDE] = np.bincount(labels)
        return cls(index, _fit(counts, labels, len(names)), names.tolist(), uses), guesses

    def follow(self, answers: Iterable[Answer], guesses: Indices) -> NDArray[np.bool_]:
        """Put a classifier's answers in place of `guesses`, and give the labels to rule out."""
        numbers = {name: number for number, name in enumerate(self.names)}
        rows = [(numbers.get(name or " ", -1), confidence) for name, confidence in answers]
        domains, confidences = np.reshape(rows, (-1, 2)).T
        is_known = domains >= 0
        guesses[is_known] = domains[is_known]
        uses = self.uses[guesses]
        is_firm = is_known & (
            (uses[:, OUTSIDE] >= ENOUGH_UTTERANCES) | (confidences >= ENOUGH_CONFIDENCE)
        )
        ruled_out: NDArray[np.bool_] = (uses == 0) & is_firm[:, np.newaxis]
        return ruled_out

    def guess(self, batch: Batch, traits: Keys) -> Indices:
        rows = self.key_index.rows(template_keys(traits, batch.bounds, WORDS_AND_PAIRS))
        votes = np.zeros((len(rows) + 1, self.weights.shape[1]))
        self.weights[rows].sum(axis=1).cumsum(axis=0, dtype=np.float64, out=votes[1:])
        guesses: Indices = np.diff(votes[batch.bounds], axis=0).argmax(axis=1)
        return guesses

    def to_files(self) -> Part:
        return {
            "hint-keys.npy": array_to_bytes(self.key_index.keys),
            "hint-weights.npy": array_to_bytes(self.weights),
            "hint-domains.json": json.dumps([self.names, self.uses.tolist()]).encode(),
        }

    @classmethod
    def from_files(cls, part: Part) -> DomainHint | None:
        if "hint-keys.npy" not in part:
            return None
        index = KeyIndex(array_from_bytes(part["hint-keys.npy"]))
        weights = array_from_bytes(part["hint-weights.npy"]).reshape(len(index.keys) + 1, -1)
        names, uses = json.loads(part.get("hint-domains.json", b"[[], []]"))
        return cls(index, weights, names, np.array(uses, np.int64))


def _fit(counts: Any, labels: Indices, domain_count: int) -> Singles:
    from sklearn.svm import LinearSVC  # Here, so that prediction never waits for it.

    weights = np.zeros((counts.shape[1] + 1, domain_count), np.float32)
    present = np.unique(labels)
    if len(present) > 1:
        machine = LinearSVC(C=ERROR_COST, fit_intercept=False, dual=True, tol=0.1, random_state=0)
        with warnings.catch_warnings(action="ignore"):  # It warns of many classes with few texts.
            columns = machine.fit(counts, labels).coef_.T
        # With two classes there is one column: the second's lead over the first.
        weights[:UNKNOWN, present[-columns.shape[1] :]] = columns
    return weights
