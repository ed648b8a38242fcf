"""Teach a model to use the lists, by hiding names that it would otherwise memorise."""

import numpy as np
from numpy.typing import NDArray

from clicklex.domains.ngrams import Indices
from clicklex.domains.scorer import TrainingRows
from clicklex.lexicon.lexicon import Lexicon, Matches
from clicklex.text.tokens import Texts

# No n-gram holds this, so it reads as a word that was never seen.
HIDDEN_WORD = ""
LEAST_SHARE = 0.5


def rows_with_dropout(
    texts: Texts, labels: Indices, lexicon: Lexicon, weights: NDArray[np.float64] | None = None
) -> TrainingRows:
    """The utterances, and copies of some in which only the lists can tell what a name was.

    A text's best match is hidden with a chance equal to its weight, and only if its list mostly
    occurs in the text's domain. Otherwise the copy could not be answered, and would be noise.
    """
    matches = lexicon.match_for_training(texts)
    best = _best_of_each_text(matches)
    draws = np.random.default_rng(0).random(len(best))
    is_informative = _domain_shares(matches, best, labels) >= LEAST_SHARE
    hidden = best[is_informative & (draws < matches.weights[best])]
    sources = matches.texts[hidden].tolist()
    copies = [
        [*texts[source][:first], *[HIDDEN_WORD] * count, *texts[source][first + count :]]
        for source, first, count in zip(
            sources, matches.first_words[hidden], matches.word_counts[hidden], strict=True
        )
    ]
    return TrainingRows(
        texts=[*texts, *copies],
        matches=lexicon.match_for_training([*texts, *(texts[source] for source in sources)]),
        labels=np.append(labels, labels[sources]),
        real_count=len(texts),
        weights=None if weights is None else np.append(weights, weights[sources]),
    )


def _best_of_each_text(matches: Matches) -> Indices:
    """The match with the most words and weight, since a name outranks the entries inside it."""
    order = np.lexsort((-matches.weights * matches.word_counts, matches.texts))
    _, firsts = np.unique(matches.texts[order], return_index=True)
    return order[firsts]


def _domain_shares(matches: Matches, chosen: Indices, labels: Indices) -> NDArray[np.float64]:
    """For each chosen match, the share of its list's chosen weight that is in the same domain."""
    lists, domains = matches.lists[chosen], labels[matches.texts[chosen]]
    weights = np.zeros((len(matches.list_names), labels.max() + 1))
    np.add.at(weights, (lists, domains), matches.weights[chosen])
    shares: NDArray[np.float64] = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    return shares[lists, domains]
