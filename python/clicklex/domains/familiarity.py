"""How like the training data a text is, so that confidence can fall for one that is not.

The measure is a log-likelihood ratio: of the text's word stems among a domain's utterances, against
the same stems in the language at large. It needs no example of what is out of scope.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from clicklex.domains.ngrams import LONGEST_WORD, Indices
from clicklex.lexicon.lexicon import Matches
from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.text.credits import WORDFREQ_NOTICE
from clicklex.text.frequencies import zipf_frequencies
from clicklex.text.tokens import Texts

Floats = NDArray[np.floating]

SETTINGS = "familiarity.json"
ARRAYS = ("pairs", "own_ratios", "shared_ratios", "novelties")

# These were chosen on CLINC150's validation split.
STEM_LENGTH = 5
# Beside the sum over all words: the text's most typical word, and the best domain's lead.
BEST_WORD_WEIGHT, MARGIN_WEIGHT = 0.7, 0.5
STEEPNESS = 0.35
# For a training set that is too small to fit one.
CAUTIOUS_MIDPOINT = -5.0
# No stem counts as rarer than this.
LEAST_FREQUENCY = 1e-6

ANY_NUMBER = "0"
PIECE_LENGTH = 3


class _StemNumbers(dict[str, int]):
    """The number of any word's stem. A new stem has the number after the last."""

    def __missing__(self, word: str) -> int:
        return self.get(_stem(word), len(self))


@dataclass(frozen=True, eq=False)
class Familiarity:
    """A Witten-Bell unigram model of each domain, backing off to all domains, then the language.

    Probabilities are stored as ratios to the language's, so prediction needs no word frequencies.
    """

    stems: _StemNumbers
    pieces: frozenset[str]  # The character trigrams of training's words.
    # Each stem and domain that were seen together, as stem * domains + domain, in order.
    pairs: Indices
    own_ratios: Floats  # For each pair.
    shared_ratios: Floats  # For each stem, and last for any other.
    novelties: Floats  # For each domain, the chance of a stem that is new to it.
    # The score at which a text is as likely out of scope as in.
    midpoint: float = CAUTIOUS_MIDPOINT
    # A power for the probabilities, which makes up for what texts in scope lose to doubt.
    sharpening: float = 1.0

    @classmethod
    def fit(cls, texts: Texts, labels: Indices, language: str) -> Familiarity:
        words = dict.fromkeys(chain.from_iterable(texts))
        stems = _StemNumbers(zip(dict.fromkeys(map(_stem, words)), count()))
        numbers = np.fromiter(map(stems.__getitem__, chain.from_iterable(texts)), np.int64)
        domains, domain_count = np.repeat(labels, list(map(len, texts))), labels.max() + 1
        known = _stem_frequencies(language)
        frequencies = np.maximum([known.get(stem, 0) for stem in stems], LEAST_FREQUENCY)

        pairs, counts = np.unique(numbers * domain_count + domains, return_counts=True)
        pair_stems, pair_domains = np.divmod(pairs, domain_count)
        kinds = np.bincount(pair_domains)
        totals = kinds + np.bincount(domains)
        shared = np.append(np.bincount(numbers) / frequencies, 0) + len(stems)
        return cls(
            stems,
            frozenset(piece for word in words if not word.isdecimal() for piece in _pieces(word)),
            pairs,
            own_ratios=(counts / totals[pair_domains] / frequencies[pair_stems]).astype(np.float32),
            shared_ratios=(shared / (len(stems) + len(numbers))).astype(np.float32),
            novelties=kinds / totals,
        )

    def scores(self, texts: Texts, matches: Matches, probabilities: Floats) -> Floats:
        """How familiar each text is, to the likeliest domain in its row of `probabilities`."""
        sizes = np.fromiter(map(len, texts), np.int64, len(texts))
        numbers = np.fromiter(map(self.stems.__getitem__, chain.from_iterable(texts)), np.int64)
        owners = np.repeat(np.arange(len(texts)), sizes)
        domains = probabilities.argmax(axis=1)[owners]
        pairs = numbers * len(self.novelties) + domains
        places = np.minimum(self.pairs.searchsorted(pairs), len(self.pairs) - 1)
        own = self.own_ratios[places] * (self.pairs[places] == pairs)
        logs = np.log(own + self.novelties[domains] * self.shared_ratios[numbers])
        if len(matches.texts):
            # A listed name is no surprise, though training never had it.
            logs -= np.minimum(logs, 0) * _list_weights(matches, sizes)
        best_words = np.zeros(len(texts))
        np.maximum.at(best_words, owners, logs)
        second, first = np.log(np.sort(probabilities)[:, -2:].T + np.finfo(float).tiny)
        scores: Floats = np.bincount(owners, logs, len(texts)) / np.sqrt(np.maximum(sizes, 1))
        scores += BEST_WORD_WEIGHT * best_words + MARGIN_WEIGHT * (first - second)
        return scores

    def confidences(self, texts: Texts, matches: Matches, probabilities: Floats) -> Floats:
        """The probabilities, times the chance that each text is of the kind that training had."""
        in_scope = chance_in_scope(self.scores(texts, matches, probabilities), self.midpoint)
        return sharpened(probabilities, self.sharpening) * in_scope[:, np.newaxis]

    def knows(self, words: Sequence[str]) -> bool:
        """Whether training had one of these words, or a piece of one."""
        if not self.stems.keys().isdisjoint(words):
            return True
        return any(
            self.stems[word] < len(self.stems) or not self.pieces.isdisjoint(_pieces(word))
            for word in words
        )

    def to_part(self) -> Part:
        settings = {
            "midpoint": self.midpoint,
            "sharpening": self.sharpening,
            "stems": list(self.stems),
            "pieces": sorted(self.pieces),
        }
        return {
            SETTINGS: json.dumps(settings).encode(),
            **WORDFREQ_NOTICE,
            **{f"familiarity-{name}.npy": array_to_bytes(getattr(self, name)) for name in ARRAYS},
        }

    @classmethod
    def from_part(cls, part: Part) -> Familiarity | None:
        """A classifier of format 1 has none."""
        if SETTINGS not in part:
            return None
        settings = json.loads(part[SETTINGS])
        arrays = {name: array_from_bytes(part[f"familiarity-{name}.npy"]) for name in ARRAYS}
        stems = _StemNumbers(zip(settings.pop("stems"), count()))
        return cls(stems, frozenset(settings.pop("pieces")), **(settings | arrays))


def chance_in_scope(scores: Floats, midpoint: float) -> Floats:
    """The logistic curve, in a form that cannot overflow."""
    return (1 + np.tanh(STEEPNESS * (scores - midpoint) / 2)) / 2


def sharpened(probabilities: Floats, power: float) -> Floats:
    powers: Floats = probabilities**power
    powers /= powers.sum(axis=1, keepdims=True)
    return powers


def _list_weights(matches: Matches, sizes: Indices) -> Floats:
    """For each word of a batch, the highest weight of an entry that it is in."""
    counts = matches.word_counts
    firsts = (np.cumsum(sizes) - sizes)[matches.texts] + matches.first_words
    places = np.repeat(firsts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
    weights = np.zeros(sizes.sum(), np.float32)
    np.fmax.at(weights, places, np.repeat(matches.weights, counts))
    return np.minimum(weights, 1)


def _pieces(word: str) -> list[str]:
    padded = f" {word[:LONGEST_WORD]} "
    return [padded[end - PIECE_LENGTH : end] for end in range(PIECE_LENGTH, len(padded) + 1)]


def _stem(word: str) -> str:
    stem = word[:STEM_LENGTH]
    return ANY_NUMBER if stem.isdecimal() else stem


@cache
def _stem_frequencies(language: str) -> Mapping[str, float]:
    frequencies: dict[str, float] = defaultdict(float)
    for word, zipf in zipf_frequencies(language).items():
        frequencies[_stem(word)] += 10 ** (zipf - 9)
    return frequencies
