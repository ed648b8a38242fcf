"""Many texts as flat arrays, with a row for each word."""

from collections.abc import Sequence
from itertools import chain, count

import numpy as np

from clicklex.tagging.lattice import OUTSIDE, Cuts, Indices
from clicklex.text.spans import Slot
from clicklex.text.tokens import Texts


class Batch:
    """Texts of normalised words. A text has the rows from its bound to the next."""

    def __init__(self, texts: Texts) -> None:
        self.texts = texts
        self.bounds: Indices = np.cumsum([0, *map(len, texts)], dtype=np.int64)
        words = list(chain.from_iterable(texts))
        self.vocabulary = list(dict.fromkeys(words))
        positions = dict(zip(self.vocabulary, count()))
        # Each word, as its position in `vocabulary`.
        self.words: Indices = np.fromiter(map(positions.get, words), np.int64, len(words))

    def text_of_each_word(self) -> Indices:
        return np.repeat(np.arange(len(self.texts)), self.bounds[1:] - self.bounds[:-1])

    def cuts(self, slots: Sequence[Sequence[Slot]], slot_names: Sequence[str]) -> Cuts:
        """Each text's slots as segments. The labels of `slot_names` count from 1."""
        labels = {name: label for label, name in enumerate(slot_names, start=1)}
        cuts = Cuts(np.ones_like(self.words), np.full_like(self.words, OUTSIDE))
        for offset, its_slots in zip(self.bounds[:-1].tolist(), slots, strict=True):
            for start, end, name in its_slots:
                last = offset + end - 1
                cuts.lengths[offset + start : last] = 0
                cuts.lengths[last], cuts.labels[last] = end - start, labels[name]
        return cuts

    def slots(self, cuts: Cuts, slot_names: Sequence[str]) -> list[list[Slot]]:
        """The reverse of `cuts`."""
        lasts = np.flatnonzero(cuts.labels)
        texts = self.bounds.searchsorted(lasts, side="right") - 1
        ends = lasts + 1 - self.bounds[texts]
        columns = (texts, ends - cuts.lengths[lasts], ends, cuts.labels[lasts] - 1)
        slots: list[list[Slot]] = [[] for _ in self.texts]
        for text, start, end, label in zip(*(column.tolist() for column in columns), strict=True):
            slots[text].append(Slot(start, end, slot_names[label]))
        return slots
