"""A trained domain classifier: what it predicts, and its part of a model folder."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clicklex.domains.boosted import StumpScorer
from clicklex.domains.clicks import ClickScorer
from clicklex.domains.familiarity import Familiarity
from clicklex.domains.linear import LinearScorer
from clicklex.domains.regex_marks import with_marks
from clicklex.domains.scorer import Batch, Scorer
from clicklex.domains.semantic import KernelScorer, LogisticScorer
from clicklex.lexicon.lexicon import Matches
from clicklex.model.folder import Part
from clicklex.text.encoder import Encoder, TextEncoder
from clicklex.text.patterns import Pattern
from clicklex.text.tokens import Texts, Tokens

PART = "domains"
MOST_RANKED = 10

READERS: dict[str, Callable[[Part], Scorer]] = {
    "linear": LinearScorer.from_part,
    "stumps": StumpScorer.from_part,
    "logistic": LogisticScorer.from_part,
    "kernel": KernelScorer.from_part,
    "clicks": ClickScorer.from_part,
}


@dataclass(frozen=True, eq=False)
class DomainClassifier:
    """The softmax of a weighted sum of scorers. It never changes, so threads may share one.

    It holds no list: each call is given the matches, so refreshed lists need no retraining.
    """

    domains: tuple[str, ...]
    scorers: Mapping[str, Scorer]
    # Each scorer's factor in the sum. Fitted on held-out utterances, these calibrate it.
    scales: Mapping[str, float]
    encoder: TextEncoder | None = None
    # Without it, as in format 1, every text is taken to be in some domain, and none are ranked.
    familiarity: Familiarity | None = None
    patterns: Sequence[Pattern] = ()  # The regexes whose matches are features.

    def probabilities(self, texts: Sequence[Tokens], matches: Matches) -> NDArray[np.float64]:
        """A row for each text and a column for each of `domains`, if the text is in one of them.

        `matches` is what the lexicon finds in the same texts.
        """
        return self._probabilities(self._words(texts), matches)

    def answers(self, texts: Sequence[Tokens], matches: Matches) -> list[dict[str, Any]]:
        """The classifier's keys of each text's parse. An unknown text has no domain."""
        words = self._words(texts)
        probabilities = self._probabilities(words, matches)
        if not self.familiarity:
            return [
                {"domain": self.domains[row.argmax()], "confidence": float(row.max())}
                for row in probabilities
            ]
        confidences = self.familiarity.confidences(words, matches, probabilities)
        confidences[self._unknown(self.familiarity, words, matches)] = 0
        order = np.argsort(-confidences, axis=1, kind="stable")[:, :MOST_RANKED]
        names = np.array(self.domains, object)[order].ravel().tolist()
        shares = np.take_along_axis(confidences, order, axis=1).ravel().tolist()
        ranked = [
            {"domain": name, "confidence": share} for name, share in zip(names, shares, strict=True)
        ]
        length = order.shape[1]
        return [
            {**ranked[first], "domains": ranked[first : first + length]}
            if shares[first]
            else {"domain": None, "confidence": 0.0, "domains": []}
            for first in range(0, len(ranked), length)
        ]

    def _words(self, texts: Sequence[Tokens]) -> Texts:
        if self.patterns:
            texts = [with_marks(text, self.patterns) for text in texts]
        return [text.words for text in texts]

    def _probabilities(self, texts: Texts, matches: Matches) -> NDArray[np.float64]:
        if not texts:
            return np.empty((0, len(self.domains)))
        vectors = self.encoder.sentence_vectors(texts) if self.encoder else None
        batch = Batch(texts, matches, vectors)
        return softmax(
            sum(self.scales[name] * scorer.scores(batch) for name, scorer in self.scorers.items())
        )

    def _unknown(self, familiarity: Familiarity, texts: Texts, matches: Matches) -> list[int]:
        """The texts with no known word, list entry or logged query."""
        if self.encoder:
            return [number for number, words in enumerate(texts) if not words]
        unlisted = np.flatnonzero(np.bincount(matches.texts, minlength=len(texts)) == 0).tolist()
        unknown = [number for number in unlisted if not familiarity.knows(texts[number])]
        if unknown and isinstance(clicks := self.scorers.get("clicks"), ClickScorer):
            logged = clicks.features.log.find_longest_parts([texts[each] for each in unknown], ())
            return np.delete(unknown, logged.texts).tolist()
        return unknown

    def to_part(self) -> Part:
        settings = {"domains": self.domains, "scales": dict(self.scales), "patterns": self.patterns}
        files = {"domains.json": json.dumps(settings, indent=2).encode()}
        for member in (*self.scorers.values(), self.encoder, self.familiarity):
            files.update(member.to_part() if member else {})
        return files

    @classmethod
    def from_part(cls, part: Part) -> DomainClassifier:
        settings = json.loads(part["domains.json"])
        scorers = {name: READERS[name](part) for name in settings["scales"]}
        encoder, familiarity = Encoder.from_part(part), Familiarity.from_part(part)
        patterns = tuple(Pattern(*pattern) for pattern in settings.get("patterns", ()))
        domains, scales = tuple(settings["domains"]), settings["scales"]
        return cls(domains, scorers, scales, encoder, familiarity, patterns)


def softmax(scores: ArrayLike) -> NDArray[np.float64]:
    """Each row's probabilities, without SciPy, which prediction may lack."""
    scores = np.asarray(scores, np.float64)
    shares: NDArray[np.float64] = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares /= shares.sum(axis=1, keepdims=True)
    return shares
