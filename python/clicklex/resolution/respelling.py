"""Find the stretches of a text that may be an alias or a misspelt name, which no list matches."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.lexicon.lexicon import Indices, Matches
from clicklex.lexicon.trie import Trie
from clicklex.resolution.near_index import NearIndex
from clicklex.resolution.resolver import Resolver
from clicklex.resolution.slips import slip_size
from clicklex.text.tokens import Texts


class Words(NamedTuple):
    """A batch of texts. A text has the words from its bound to the next."""

    texts: Texts
    bounds: Indices
    is_doubtful: NDArray[np.bool_]  # Unseen in training, and rare in the language too.
    is_unsure: NDArray[np.bool_]  # Not tagged with confidence, or unseen and in no slot.


class Respelling(NamedTuple):
    """The words from `start` up to `end` may be the name in a row of the resolver."""

    start: int
    end: int
    row: int


class Respeller:
    def __init__(self, resolver: Resolver, plain_words: Sequence[str]) -> None:
        """`plain_words` are in order, and are often no names."""
        self._resolver, self._plain_words = resolver, plain_words
        self._plain_spellings = NearIndex(plain_words)
        rows = [row for row, entry in enumerate(resolver.listed_as) if entry]
        aliases = [resolver.names[row].split() for row in rows]
        self._aliases, nodes = Trie.of(aliases)
        # Few texts have an alias's longest word, and only those are searched.
        self._longest_words = {max(alias, key=len) for alias in aliases}
        self._alias_rows = dict(zip(nodes.tolist()[::-1], rows[::-1], strict=True))

    def propose(self, words: Words, matches: Matches) -> dict[int, list[Respelling]]:
        """By text, from left to right. Of two that overlap the longer stays, then the nearer."""
        # Words that are spelled just as an entry is, or as part of one, are left alone.
        firsts = words.bounds[matches.texts] + matches.first_words
        matched_to = np.zeros(len(words.is_unsure), np.int64)
        np.maximum.at(matched_to, firsts, firsts + matches.word_counts)
        np.maximum.accumulate(matched_to, out=matched_to)

        found = defaultdict(list)
        for text, edits, each in (
            *self._slips(words, matched_to),
            *self._alias_uses(words, matched_to),
        ):
            letters = len(self._resolver.names[each.row]) - 2 * edits
            found[text].append((-letters, edits, each.row, each))
        return {text: _without_overlaps(ranked) for text, ranked in found.items()}

    def spelling(self, row: int) -> list[str]:
        """The words under which the lexicon has a row's entry."""
        return (self._resolver.listed_as[row] or self._resolver.names[row]).split()

    def _slips(self, words: Words, matched_to: Indices) -> Iterator[tuple[int, int, Respelling]]:
        texts = list(map(" ".join, words.texts))
        found = self._resolver.spellings.near_stretches(
            texts, words.is_doubtful, words.is_unsure, matched_to
        )
        slips = [
            (typed, text, edits, Respelling(start, end, row))
            for text, start, end, row in found.tolist()
            if (typed := " ".join(words.texts[text][start:end]))
            if (edits := slip_size(typed, self._resolver.names[row], False)) in (0, 1)
        ]
        rivals = self._plain_readings([slip[0] for slip in slips if " " not in slip[0]])
        for typed, text, edits, respelling in slips:
            name = self._resolver.names[respelling.row]
            if not edits or rivals.get(typed, set()) <= set(name.split()):
                yield text, edits, respelling

    def _plain_readings(self, typed: list[str]) -> dict[str, set[str]]:
        """The plain words that each may be, misspelt or cut short: "chome", "fauc"."""
        readings, plain = {}, self._plain_words
        for word, rows in zip(typed, self._plain_spellings.near(typed), strict=True):
            readings[word] = {plain[row] for row in rows if slip_size(word, plain[row], False) == 1}
            if (at := bisect(plain, word)) < len(plain) and plain[at].startswith(word):
                readings[word].add(plain[at])
        return readings

    def _alias_uses(
        self, words: Words, matched_to: Indices
    ) -> Iterator[tuple[int, int, Respelling]]:
        """The aliases. One of a single word is skipped if the tagger is sure of that word."""
        numbers = [
            at for at, text in enumerate(words.texts) if not self._longest_words.isdisjoint(text)
        ]
        if numbers:
            found = self._aliases.find([words.texts[at] for at in numbers])
            found[0] = np.array(numbers)[found[0]]
            texts, starts, lengths, _ = found
            firsts = words.bounds[texts] + starts
            is_new = (lengths > 1) | words.is_unsure[firsts]
            is_open = firsts + lengths > matched_to[firsts]
            for text, start, length, node in found[:, is_new & is_open].T.tolist():
                if node in self._alias_rows:
                    yield text, 0, Respelling(start, start + length, self._alias_rows[node])


def _without_overlaps(ranked: list[tuple[int, int, int, Respelling]]) -> list[Respelling]:
    kept, taken = [], set[int]()
    for *_, each in sorted(ranked):
        if taken.isdisjoint(its_words := range(each.start, each.end)):
            kept.append(each)
            taken.update(its_words)
    return sorted(kept)
