"""Find every list entry in a batch of texts."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clicklex.lexicon.names import NO_NAMES, Names, names_from_files, names_to_files
from clicklex.lexicon.trie import Numbered, Trie
from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.text.normalize import normalize
from clicklex.text.word_table import WordTable
from clicklex.text.words import WordsWithClitics, split_words

PART = "lists"

# The scores that an entry carries. `weight` is the one in the view phrase_weights.
WEIGHTINGS = ("weight", "diff_ratio", "log_diff_ratio", "word_count", "char_count", "lm_log_prob")

# Training utterances fall into this many groups, and the combiner is refitted without each.
LEFT_OUT_GROUPS = 4

# What a list's weights mean. A model that learned from one scale misreads another.
COMBINER_SCALE = "combiner"
FIRST_WEIGHT_SCALE, WEIGHT_SCALE = "weight 1", "weight 2"

Scales = Mapping[str, str | None]
Indices = NDArray[np.int64]
Scores = NDArray[np.float32]


class Matches(NamedTuple):
    """The entries found in a batch: a row for each stretch of words and list, in reading order."""

    text_count: int
    list_names: tuple[str, ...]
    texts: Indices
    first_words: Indices
    word_counts: Indices
    lists: Indices
    entries: Indices  # Rows of the lexicon.
    scores: Scores  # A column for each of WEIGHTINGS. NaN is a score that the entry lacks.

    @property
    def weights(self) -> Scores:
        return self.scores[:, 0]

    def in_lists(self, list_names: Sequence[str]) -> Matches:
        """The matches of these lists alone, numbered in this order.

        A model asks for the lists that it was trained on, so lists may come and go in a refresh.
        """
        if tuple(list_names) == self.list_names:
            return self
        wanted = {name: number for number, name in enumerate(list_names)}
        lists = np.array([wanted.get(name, -1) for name in self.list_names], np.int64)[self.lists]
        return self._replace(list_names=tuple(list_names), lists=lists).only(lists >= 0)

    def only(self, is_kept: NDArray[np.bool_]) -> Matches:
        """Some of the rows."""
        columns: list[Any] = [column[is_kept] for column in self[2:]]
        return Matches(self.text_count, self.list_names, *columns)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The normalised forms of every list's entries, with their scores. Threads may share one.

    >>> lexicon = Lexicon.from_weights({"films": {"the dark knight": 0.9, "dark": 0.1}})
    >>> lexicon.match([["play", "the", "dark", "knight"]]).word_counts
    array([3, 1])
    """

    list_names: tuple[str, ...]
    trie: Trie
    # A node's entries are the rows from its bound to the next.
    bounds: NDArray[np.int32]
    lists: NDArray[np.int32]
    scores: Scores
    # For each word, how many forms of each list hold it, up to 255.
    words: WordTable
    # Each entry's weight without each group's labels. None if no weight comes from labels.
    left_out_weights: Scores | None = None
    # By list. Lists that did not come from a warehouse have none.
    scales: Scales = field(default_factory=dict)
    names: Names = field(default_factory=dict)
    # For a name in `list_names` that stands for several lists, those. `names` is keyed by them.
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def from_entries(
        cls,
        list_names: Sequence[str],
        forms: Sequence[str],
        scores: ArrayLike,
        left_out_weights: Scores | None = None,
    ) -> Lexicon:
        """Index rows of a list's name, a normalised form and its WEIGHTINGS; each pair once."""
        phrases = list(map(split_words, forms))
        trie, nodes = Trie.of(phrases)
        names = {name: number for number, name in enumerate(sorted(set(list_names)))}
        lists = np.array([names[name] for name in list_names], np.int32)
        order = np.lexsort((lists, nodes))
        return cls(
            list_names=tuple(names),
            trie=trie,
            bounds=np.searchsorted(nodes[order], np.arange(trie.node_count + 1)).astype(np.int32),
            lists=lists[order],
            scores=np.asarray(scores, np.float32).reshape(len(forms), len(WEIGHTINGS))[order],
            words=_count_words(phrases, trie.words, lists, len(names)),
            left_out_weights=None if left_out_weights is None else left_out_weights[order],
        )

    @classmethod
    def from_weights(cls, lists: Mapping[str, Mapping[str, float]]) -> Lexicon:
        """Index each list's normalised phrases and weights. They have no other score."""
        scores = np.full((sum(map(len, lists.values())), len(WEIGHTINGS)), np.nan)
        scores[:, 0] = [weight for entries in lists.values() for weight in entries.values()]
        return cls.from_entries(
            [name for name, entries in lists.items() for _ in entries],
            [form for entries in lists.values() for form in entries],
            scores,
        )

    @classmethod
    def empty(cls) -> Lexicon:
        return cls.from_weights({})

    def unweighted(self) -> Lexicon:
        """The same entries, with every score 1."""
        return replace(self, scores=np.ones_like(self.scores), left_out_weights=None)

    @property
    def keys(self) -> dict[str, int]:
        """The node of each form, and of each run of words that begins one. It is slow to list."""
        return {phrase: node for node, phrase in enumerate(self.trie.phrases())}

    def words_of(self, entries: Indices) -> list[list[str]]:
        """The words of some entries. It lists the whole trie, so ask once."""
        phrases = self.trie.phrases()
        return [phrases[node].split() for node in self.bounds.searchsorted(entries, "right") - 1]

    def sizes(self) -> dict[str, int]:
        """The number of forms in each list."""
        return dict(zip(self.list_names, np.bincount(self.lists).tolist(), strict=True))

    def lists_of_slots(self, slots: Sequence[str]) -> dict[str, list[str]]:
        """The lists whose names each slot holds, or that are named as it is: brand and Brands."""
        return {
            slot: [
                name
                for name in self.list_names
                if any(slot in self.names.get(each, NO_NAMES).slots for each in self.members(name))
                or name.lower() in (slot.lower(), f"{slot.lower()}s")
            ]
            for slot in slots
        }

    def ungrouped(self, lists_of_slots: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
        """The same slots, with the user's own lists in place of each group."""
        return {
            slot: [each for name in lists for each in self.members(name)]
            for slot, lists in lists_of_slots.items()
        }

    def members(self, list_name: str) -> list[str]:
        """The user's lists that may stand behind one of `list_names`."""
        return [list_name, *self.groups.get(list_name, ())]

    def weights_of(self, list_name: str) -> Scores:
        """The weight of each of a list's forms."""
        return self.scores[:, 0].compress(self.lists == self.list_names.index(list_name))

    def match(self, texts: Sequence[Sequence[str]], numbered: Numbered | None = None) -> Matches:
        """Every entry in these texts of normalised words, including those that overlap."""
        has_clitics = WordsWithClitics in map(type, texts)
        # A batch numbers a word with a clitic by its stem.
        stretches = self.trie.find(texts, None if has_clitics else numbered)
        if has_clitics:
            stretches = np.hstack([stretches, self._beside_clitics(texts)])
            stretches = stretches[:, np.lexsort(stretches[2::-1])]
        first_entries = self.bounds[stretches[3]]
        sizes = self.bounds[stretches[3] + 1] - first_entries
        entries = np.repeat(first_entries - (np.cumsum(sizes) - sizes), sizes)
        entries += np.arange(len(entries))
        in_texts, first_words, word_counts = np.repeat(stretches[:3], sizes, axis=1)
        matches = Matches(
            len(texts),
            self.list_names,
            in_texts,
            first_words,
            word_counts,
            self.lists[entries].astype(np.int64),
            entries,
            self.scores[entries],
        )
        if not has_clitics:
            return matches
        # In "Wendy's", a list's Wendy's comes before its Wendy.
        _, firsts = np.unique(np.array(matches[2:6]), axis=1, return_index=True)
        return matches.only(np.isin(np.arange(len(entries)), firsts))

    def _beside_clitics(self, texts: Sequence[Sequence[str]]) -> Indices:
        """As `Trie.find`, for the stretches that are a node once they lose a clitic."""
        bare = [
            (number, first, words)
            for number, text in enumerate(texts)
            if isinstance(text, WordsWithClitics)
            for first, words in text.bare_stretches()
            if words[0] in self.trie.words and words[-1] in self.trie.words
        ]
        places = np.array([(text, first, len(words)) for text, first, words in bare], np.int64)
        found = self.trie.find([words for _, _, words in bare])
        rows = np.vstack([places.reshape(-1, 3)[found[0]].T, found[3]])
        return rows.compress(rows[2] == found[2], axis=1)

    def lists_holding(self, words: Sequence[str]) -> set[str]:
        """The lists that have an entry of just these words, with a weight above 0."""
        found = self.match([list(words)])
        is_whole = (found.word_counts == len(words)) & (found.weights > 0)
        return {self.list_names[number] for number in found.lists[is_whole].tolist()}

    def match_for_training(self, texts: Sequence[Sequence[str]]) -> Matches:
        """Like `match`, but with weights that were learned without the labels of each text.

        The combiner's weights leak the labels that it learned from. A model trained on those
        would trust them too far, and do worse than with no weights at all.
        """
        matches = self.match(texts)
        if self.left_out_weights is not None:
            groups = np.array([left_out_group(" ".join(words)) for words in texts], np.int64)
            matches.weights[:] = self.left_out_weights[matches.entries, groups[matches.texts]]
        return matches

    def to_part(self) -> Part:
        about = {"lists": self.list_names, "scores": WEIGHTINGS, "scales": self.scales}
        return {
            "lists.json": json.dumps(about | {"groups": self.groups}).encode(),
            **self.trie.to_files(),
            "bounds.npy": array_to_bytes(self.bounds),
            "lists.npy": array_to_bytes(self.lists),
            "scores.npy": array_to_bytes(self.scores),
            **self.words.to_files("words"),
            **names_to_files(self.names),
        }

    @classmethod
    def from_part(cls, part: Part) -> Lexicon:
        about = json.loads(part["lists.json"])
        lexicon = cls(
            list_names=tuple(about["lists"]),
            scales=about.get("scales", {}),
            groups=about.get("groups", {}),
            trie=Trie.from_files(part),
            bounds=array_from_bytes(part["bounds.npy"]),
            lists=array_from_bytes(part["lists.npy"]),
            scores=array_from_bytes(part["scores.npy"]),
            words=WordTable.from_files(part, "words"),
            names=names_from_files(part),
        )
        entry_count = len(lexicon.lists)
        if (
            lexicon.bounds.shape != (lexicon.trie.node_count + 1,)
            or lexicon.bounds[-1] != entry_count
            or lexicon.scores.shape != (entry_count, len(WEIGHTINGS))
            or lexicon.words.values.shape[1:] != (len(lexicon.list_names),)
        ):
            raise ValueError("the lists' files do not belong together")
        return lexicon


def left_out_group(words: str) -> int:
    """The group of a training utterance."""
    return crc32(" ".join(split_words(normalize(words))).encode()) % LEFT_OUT_GROUPS


def _count_words(
    phrases: list[list[str]], numbers: dict[str, int], lists: NDArray[np.int32], list_count: int
) -> WordTable:
    words = [numbers[word] for phrase in phrases for word in phrase]
    in_lists = np.repeat(lists, [len(phrase) for phrase in phrases])
    cells, sizes = np.unique(np.array(words, np.int64) * list_count + in_lists, return_counts=True)
    counts = np.zeros((len(numbers), list_count), np.uint8)
    counts.flat[cells] = np.minimum(sizes, 255)
    return WordTable.of(numbers, counts)
