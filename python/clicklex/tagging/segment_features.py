"""The semi-CRF's features: those of words, and those of whole segments."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clicklex.compiled import compiled
from clicklex.lexicon.lexicon import Matches
from clicklex.tagging.contexts import find_contexts
from clicklex.tagging.extractor import Evidence
from clicklex.tagging.keys import ABSENT, KeyIndex, Keys, family_keys
from clicklex.tagging.lattice import EVERYWHERE, Indices, Rows, Singles
from clicklex.tagging.word_features import WORD

# The values of the features that apply to every segment of a text.
TOPIC_VALUE, DOMAIN_VALUE = 0.7, 2
# A longer text shares out the topic value of this many words, or their sum would drown all else.
TOPIC_WORDS = 10
# A weight is centred and stretched, or this one number would be learned too slowly to matter.
WEIGHT_SCALE = 4


class SegmentFeatures(NamedTuple):
    """A batch's features, by key. The spans are in order of text."""

    word_bounds: Indices
    word_keys: Keys
    span_bounds: Indices
    span_firsts: Indices
    span_lengths: Indices
    span_keys: Keys
    span_values: Singles

    def rows(self, word_index: KeyIndex, span_index: KeyIndex) -> Rows:
        return Rows(
            self.word_bounds,
            word_index.rows(self.word_keys),
            self.span_bounds,
            self.span_firsts,
            self.span_lengths,
            span_index.rows(self.span_keys),
            self.span_values,
        )


class _Spans(NamedTuple):
    texts: Indices
    firsts: Indices
    lengths: Indices
    keys: Keys
    values: Singles


def segment_features(evidence: Evidence, contexts: KeyIndex) -> SegmentFeatures:
    """Segments are too many to list all their contexts, so only those in `contexts` are."""
    word_keys = evidence.word_keys()
    if evidence.is_rich:
        word_keys = np.concatenate([word_keys, _place_in_match_keys(evidence)], axis=1)
    texts, *columns = map(np.concatenate, zip(*_spans(evidence, contexts), strict=True))
    order = texts.argsort(kind="stable")
    bounds = texts[order].searchsorted(np.arange(len(evidence.batch.bounds)))
    return SegmentFeatures(
        evidence.batch.bounds, word_keys, bounds, *(column[order] for column in columns)
    )


def _spans(evidence: Evidence, contexts: KeyIndex) -> Iterator[_Spans]:
    matches, seen = evidence.matches, evidence.seen_values
    yield _for_each(matches, "in list")
    yield _for_each(matches, "list weight")._replace(values=WEIGHT_SCALE * (matches.weights - 0.5))
    if not evidence.is_rich:
        return
    yield _for_each(matches, "list level", evidence.levels)
    yield _for_each(matches, "list length", np.minimum(matches.word_counts, 4))
    fifths = (5 * seen.weights).astype(np.int64)
    yield _for_each(seen, "seen value", 10 * fifths + np.minimum(seen.word_counts, 3))

    words = evidence.traits[:, WORD].copy()
    found = find_contexts(words, evidence.batch.bounds, contexts.slots, contexts.keys)
    yield _Spans._make([*found, np.ones(found.shape[1], np.float32)])

    # Each word is a feature of every segment of its text, which tells what the text is about.
    texts = evidence.batch.text_of_each_word()
    shares = 1 if evidence.is_format_1 else np.minimum(TOPIC_WORDS / np.bincount(texts)[texts], 1)
    yield _everywhere(texts, family_keys("topic") + words, TOPIC_VALUE * shares)
    if (guesses := evidence.domain_guesses) is not None:
        yield _everywhere(np.arange(len(guesses)), family_keys("domain") + guesses, DOMAIN_VALUE)


def _everywhere(texts: Indices, keys: Keys, values: ArrayLike) -> _Spans:
    firsts, lengths = np.zeros_like(texts), np.full_like(texts, EVERYWHERE)
    return _Spans(texts, firsts, lengths, keys, np.full(len(texts), values, np.float32))


def _for_each(matches: Matches, family: str, variants: ArrayLike = 0) -> _Spans:
    keys = np.add(family_keys(family, matches.list_names)[matches.lists], variants)
    values = np.ones(len(keys), np.float32)
    return _Spans(matches.texts, matches.first_words, matches.word_counts, keys, values)


def _place_in_match_keys(evidence: Evidence) -> Keys:
    """For each word and list, its place in the longest match, and that match's level.

    These help even when the slot and the entry differ a little, as by a leading "the".
    """
    matches = evidence.matches
    keys = np.full((len(evidence.traits), len(matches.list_names)), ABSENT, np.int64)
    _mark_places(
        keys,
        np.lexsort((evidence.levels, matches.word_counts)),
        evidence.first_rows(matches),
        matches.word_counts,
        matches.lists,
        family_keys("place in match", matches.list_names)[matches.lists] + evidence.levels // 2 * 4,
    )
    return keys


@compiled
def _mark_places(
    keys: Keys, order: Indices, firsts: Indices, lengths: Indices, lists: Indices, bases: Keys
) -> None:
    for match in order:
        first, last = firsts[match], firsts[match] + lengths[match] - 1
        for word in range(first, last + 1):
            keys[word, lists[match]] = bases[match] + (word == first) + 2 * (word == last)
