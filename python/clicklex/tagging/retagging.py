"""Tag texts again with their aliases and typos respelled, and keep the names that are then found.

So a misspelt name gets the evidence of the right spelling, and its context still counts.
"""

from collections.abc import Sequence

from clicklex.lexicon.lexicon import Lexicon, Matches
from clicklex.resolution.resolver import Resolver
from clicklex.resolution.respelling import Respeller, Respelling, Words
from clicklex.tagging.calibration import Floats
from clicklex.tagging.lattice import OUTSIDE, Cuts
from clicklex.tagging.tagger import Tagger
from clicklex.text.tokens import Tokens

# How often a name that only respelling finds is meant, as counted in held-out queries of a shop.
TYPO_PRECISION = 0.8


class Retagger:
    def __init__(self, tagger: Tagger, lexicon: Lexicon, resolver: Resolver) -> None:
        self._tagger, self._lexicon, self._resolver = tagger, lexicon, resolver
        self._respeller = Respeller(resolver, tagger.details.plain_words)
        slots = (None, *tagger.extractor.slot_names)
        self._lists_of_labels = [resolver.rows.get(slot or "", {}) for slot in slots]

    def amend(self, cuts: Cuts, confidences: Floats, words: Words, matches: Matches) -> None:
        """Put those names in `cuts`, over what was there, with their words' `confidences`."""
        proposed = {}
        for text, proposals in self._respeller.propose(words, matches).items():
            offset = words.bounds[text]
            if missed := [
                each
                for each in proposals
                if not self._has_name(cuts, offset + each.start, offset + each.end, each.row)
            ]:
                proposed[text] = missed
        if not proposed:
            return
        respelled = [self._respelled(words.texts[text], proposed[text]) for text in proposed]
        evidence = self._tagger.extractor.evidence([text for text, _ in respelled], self._lexicon)
        again, rival_odds = self._tagger.cut(evidence)
        new_confidences = self._tagger.details.confidences(rival_odds)
        for text, (_, places), at in zip(proposed, respelled, evidence.batch.bounds, strict=False):
            offset = words.bounds[text]
            for (start, end, row), (first, beyond) in zip(proposed[text], places, strict=True):
                if self._has_name(again, at + first, at + beyond, row):
                    _put(cuts, offset + start, offset + end, again.labels[at + beyond - 1])
                    typed, name = "".join(words.texts[text][start:end]), self._resolver.names[row]
                    trust = 1 if typed == name.replace(" ", "") else TYPO_PRECISION
                    confidence = trust * new_confidences[at + first : at + beyond].min()
                    confidences[offset + start : offset + end] = confidence

    def _has_name(self, cuts: Cuts, first: int, beyond: int, row: int) -> bool:
        """Whether just these words fill a slot that holds the row's list."""
        return bool(cuts.lengths[beyond - 1] == beyond - first) and (
            self._resolver.lists[row] in self._lists_of_labels[cuts.labels[beyond - 1]]
        )

    def _respelled(
        self, words: Sequence[str], respellings: list[Respelling]
    ) -> tuple[Tokens, list[tuple[int, int]]]:
        """The new text, and the words that each respelling takes in it."""
        new: list[str] = []
        places, done = [], 0
        for start, end, row in respellings:
            new += words[done:start]
            name, done = self._respeller.spelling(row), end
            places.append((len(new), len(new) + len(name)))
            new += name
        new += words[done:]
        return Tokens(" ".join(new), new), places


def _put(cuts: Cuts, first: int, beyond: int, label: int) -> None:
    """Make a segment. What is left of those that it overlaps is outside any slot."""
    start, end = first, beyond
    while start and not cuts.lengths[start - 1]:
        start -= 1
    while not cuts.lengths[end - 1]:
        end += 1
    cuts.lengths[start:end], cuts.labels[start:end] = 1, OUTSIDE
    cuts.lengths[first:beyond] = 0
    cuts.lengths[beyond - 1], cuts.labels[beyond - 1] = beyond - first, label
