"""The one feature extractor of the taggers, for training and for prediction."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.lexicon.lexicon import Lexicon, Matches
from clicklex.lexicon.trie import Numbered
from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.tagging.batch import Batch
from clicklex.tagging.cues import cue_keys, find_cues
from clicklex.tagging.domain_hint import Answer, DomainHint
from clicklex.tagging.keys import Keys, family_keys, template_keys
from clicklex.tagging.lattice import OUTSIDE, Cuts, Indices, Singles
from clicklex.tagging.levels import LEVEL_COUNT, Thresholds, level_thresholds, levels_of
from clicklex.tagging.long_names import NEVER, longest_labelled, widen
from clicklex.tagging.seen_values import learn_seen_values
from clicklex.tagging.signs import sign_keys
from clicklex.tagging.word_features import (
    COMMONNESS,
    DOMAIN_TEMPLATES,
    FIRST_4,
    NO_CLUSTERS,
    PAPER_TEMPLATES,
    RICH_TEMPLATES,
    UNSEEN,
    WORD,
    english_clusters,
    english_commonness,
    word_traits,
)
from clicklex.text.credits import CLUSTERS_NOTICE, WORDFREQ_NOTICE
from clicklex.text.tokens import Tokens
from clicklex.text.word_table import WordTable

# A count of the entries that hold a word, from 0 to 255, as one of five bands.
COUNT_BANDS = np.digitize(np.arange(256), [1, 4, 13, 38])
# What `known_words` holds for a word that is a cue. For any other it holds 1.
CUE = 2
# A value whose rivals are this much likelier lowers F1 on held-out data.
MOST_RIVAL_ODDS = 1.8


class Evidence(NamedTuple):
    """All that a tagger knows about a batch. Each kind of model turns it into its own features."""

    batch: Batch
    is_rich: bool
    is_format_1: bool
    traits: Keys  # (words, traits): the columns of `word_traits`
    list_word_keys: Keys  # (words, lists)
    sign_keys: Keys  # Has no column if training had no punctuation.
    cue_keys: Keys
    matches: Matches
    levels: Indices  # Of each of `matches`.
    seen_values: Matches
    domain_guesses: Indices | None
    longest_labelled: Indices
    # (texts, labels): the slots that a classifier's domain does not have.
    ruled_out: NDArray[np.bool_] | None = None

    def word_keys(self) -> Keys:
        """The features of each word that need no match. The first is the word itself."""
        templates = RICH_TEMPLATES if self.is_rich else PAPER_TEMPLATES
        keys = template_keys(self.traits, self.batch.bounds, templates)
        columns = [keys, self.list_word_keys, self.sign_keys, self.cue_keys]
        if self.is_rich:
            columns.append(self._position_keys()[:, np.newaxis])
        if self.domain_guesses is not None:
            keys = template_keys(self.traits, self.batch.bounds, DOMAIN_TEMPLATES)
            domains = self.domain_guesses[self.batch.text_of_each_word(), np.newaxis]
            columns.append(keys + family_keys("in domain") + domains * family_keys("domain"))
        return np.concatenate(columns, axis=1)

    def _position_keys(self) -> Keys:
        """How near a word is to each end of its text, which tells much in a search query."""
        rows, texts = np.arange(len(self.traits)), self.batch.text_of_each_word()
        before, after = rows - self.batch.bounds[texts], self.batch.bounds[texts + 1] - 1 - rows
        keys: Keys = family_keys("position") + 5 * np.minimum(before, 4) + np.minimum(after, 4)
        return keys

    def first_rows(self, matches: Matches) -> Indices:
        """Where in the batch each match starts."""
        return self.batch.bounds[matches.texts] + matches.first_words

    def mend(self, cuts: Cuts, rival_odds: Singles) -> None:
        """Make long listed names whole, and take out the slots that their text's domain lacks."""
        widen(cuts, rival_odds, self.first_rows(self.matches), self.matches, self.longest_labelled)
        if self.ruled_out is not None:
            _remove(cuts, self.ruled_out[self.batch.text_of_each_word(), cuts.labels])

    def drop_doubtful(self, cuts: Cuts, rival_odds: Singles) -> None:
        """Take out the values that are probably wrong, unless a list of their slot has them."""
        if not (rival_odds > MOST_RIVAL_ODDS).any():
            return
        lasts = np.flatnonzero(cuts.lengths)
        is_doubtful = np.zeros(len(rival_odds), np.bool_)
        odds = np.maximum.reduceat(rival_odds, lasts + 1 - cuts.lengths[lasts])
        is_doubtful[lasts] = odds > MOST_RIVAL_ODDS
        matches = self.matches
        lasts = self.first_rows(matches) + matches.word_counts - 1
        fills_slot = self.longest_labelled[matches.lists, cuts.labels[lasts]] != NEVER
        is_doubtful[lasts[fills_slot & (cuts.lengths[lasts] == matches.word_counts)]] = False
        _remove(cuts, is_doubtful)

    def hiding(self, is_hidden: NDArray[np.bool_]) -> Evidence:
        """The evidence as it would be if training had never seen these words."""
        traits = self.traits.copy()
        traits[is_hidden, WORD] = UNSEEN
        hidden_before = np.concatenate([[0], np.cumsum(is_hidden)])
        firsts = self.first_rows(self.seen_values)
        is_intact = hidden_before[firsts + self.seen_values.word_counts] == hidden_before[firsts]
        return self._replace(traits=traits, seen_values=self.seen_values.only(is_intact))


def _remove(cuts: Cuts, is_last_word: NDArray[np.bool_]) -> None:
    for last in np.flatnonzero(is_last_word):
        words = slice(last + 1 - cuts.lengths[last], last + 1)
        cuts.lengths[words], cuts.labels[words] = 1, OUTSIDE


@dataclass(frozen=True, eq=False)
class Extractor:
    """What training fixes about the features. The lists' entries are not part of it."""

    is_rich: bool
    slot_names: tuple[str, ...]
    list_names: tuple[str, ...]
    thresholds: Thresholds
    known_words: WordTable
    commonness: WordTable
    clusters: WordTable
    seen_values: Lexicon
    domain_hint: DomainHint | None
    reads_signs: bool
    # For each slot, the lists that hold its values.
    lists_of_slots: dict[str, list[str]]
    # For each slot, the words of its longest labelled value.
    longest_values: dict[str, int] = field(default_factory=dict)
    # A tagger of format 1 must keep its answers, so newer rules skip it.
    is_format_1: bool = False

    @classmethod
    def fit(
        cls,
        texts: Sequence[Tokens],
        batch: Batch,
        truth: Cuts,
        lists_of_slots: dict[str, list[str]],
        domains: Sequence[str | None],
        lexicon: Lexicon,
        is_rich: bool,
    ) -> tuple[Extractor, Evidence]:
        """An extractor, and the evidence to train on."""
        slot_names = tuple(lists_of_slots)
        thresholds = [level_thresholds(lexicon.weights_of(name)) for name in lexicon.list_names]
        matches = lexicon.match_for_training(batch.texts)
        commonness = english_commonness() if is_rich else WordTable.of([], [])
        is_cue = find_cues(batch, truth, commonness)
        extractor = cls(
            is_rich=is_rich,
            slot_names=slot_names,
            list_names=lexicon.list_names,
            thresholds=np.reshape(thresholds, (-1, LEVEL_COUNT - 1)),
            known_words=WordTable.of(batch.vocabulary, np.where(is_cue, CUE, 1)),
            commonness=commonness,
            clusters=english_clusters() if is_rich else NO_CLUSTERS,
            seen_values=Lexicon.empty(),
            domain_hint=None,
            reads_signs=bool(sign_keys(texts, batch.bounds).any()),
            lists_of_slots=lists_of_slots,
        )
        evidence = extractor.evidence(texts, lexicon, matches, batch)
        if not is_rich:
            return extractor, evidence
        seen_values, left_out = learn_seen_values(batch, truth, slot_names)
        hint, guesses = (
            DomainHint.learn(batch, evidence.traits, domains, truth, len(slot_names) + 1)
            if len(set(domains)) > 1
            else (None, None)
        )
        return (
            replace(extractor, seen_values=seen_values, domain_hint=hint),
            evidence._replace(seen_values=left_out, domain_guesses=guesses),
        )

    def evidence(
        self,
        texts: Sequence[Tokens],
        lexicon: Lexicon,
        matches: Matches | None = None,
        batch: Batch | None = None,
        answers: Sequence[Answer] | None = None,
    ) -> Evidence:
        """With a classifier's `answers` for these texts, their slots will agree with those."""
        batch = batch or Batch([text.words for text in texts], self.known_words.holds)
        traits = word_traits(batch.vocabulary, self.commonness, self.clusters)
        known = self.known_words.look_up(traits[:, WORD].astype(np.uint32))
        list_word_keys = self._list_word_keys(traits, lexicon)
        traits[known == 0, WORD] = UNSEEN
        matches = (matches or lexicon.match(batch.texts)).in_lists(self.list_names)
        # A user removes an entry by giving it the weight 0.
        matches = matches.only(matches.weights > 0)
        traits = traits[batch.words]
        numbered = Numbered(batch.vocabulary, batch.words, batch.bounds)
        guesses = ruled_out = None
        if hint := self.domain_hint:
            guesses = hint.guess(batch, traits)
            ruled_out = hint.follow(answers, guesses) if answers and hint.names else None
        cues = no_keys = traits[:, :0]
        if self.is_rich:
            cues = cue_keys(traits[:, FIRST_4].copy(), known[batch.words] == CUE, batch.bounds)
        return Evidence(
            batch=batch,
            is_rich=self.is_rich,
            is_format_1=self.is_format_1,
            traits=traits,
            list_word_keys=list_word_keys[batch.words],
            sign_keys=sign_keys(texts, batch.bounds) if self.reads_signs else no_keys,
            cue_keys=cues,
            matches=matches,
            levels=levels_of(matches, self.thresholds),
            seen_values=self.seen_values.match(batch.texts, numbered).in_lists(self.slot_names),
            domain_guesses=guesses,
            longest_labelled=self._longest_labelled,
            ruled_out=ruled_out,
        )

    @cached_property
    def _longest_labelled(self) -> Indices:
        return longest_labelled(self.list_names, self.lists_of_slots, self.longest_values)

    def is_known(self, lexicon: Lexicon, words: list[str], slot_name: str) -> bool:
        """Whether some words were a value of a slot in training, or are in one of its lists."""
        return slot_name in self.seen_values.lists_holding(words) or any(
            name in self.lists_of_slots[slot_name] for name in lexicon.lists_holding(words)
        )

    def _list_word_keys(self, traits: Keys, lexicon: Lexicon) -> Keys:
        """How many entries of each list hold a word, beside how common the word is anyway.

        This recognises a new name that shares words with a list's entries.
        """
        if not self.is_rich:
            return traits[:, :0]
        counts = lexicon.words.look_up(traits[:, WORD].astype(np.uint32))
        bands = COUNT_BANDS[counts] + 10 * traits[:, COMMONNESS, np.newaxis]
        keys: Keys = family_keys("list word", lexicon.list_names) + bands
        return keys

    def to_files(self) -> Part:
        names = {
            "is_rich": self.is_rich,
            "slots": self.slot_names,
            "lists": self.list_names,
            "reads_signs": self.reads_signs,
            "is_format_1": self.is_format_1,
            "lists_of_slots": self.lists_of_slots,
            "longest_values": self.longest_values,
        }
        return {
            "features.json": json.dumps(names).encode(),
            "thresholds.npy": array_to_bytes(self.thresholds),
            **self.known_words.to_files("known-words"),
            **self.commonness.to_files("commonness"),
            **self.clusters.to_files("clusters"),
            **({**WORDFREQ_NOTICE, **CLUSTERS_NOTICE} if self.is_rich else {}),
            **{f"seen-{name}": content for name, content in self.seen_values.to_part().items()},
            **(self.domain_hint.to_files() if self.domain_hint else {}),
        }

    @classmethod
    def from_files(cls, part: Part) -> Extractor:
        names = json.loads(part["features.json"])
        seen = {name[5:]: content for name, content in part.items() if name.startswith("seen-")}
        return cls(
            is_rich=bool(names["is_rich"]),
            slot_names=tuple(names["slots"]),
            list_names=tuple(names["lists"]),
            thresholds=array_from_bytes(part["thresholds.npy"]).reshape(
                len(names["lists"]), LEVEL_COUNT - 1
            ),
            known_words=WordTable.from_files(part, "known-words"),
            commonness=WordTable.from_files(part, "commonness"),
            clusters=WordTable.from_files(part, "clusters")
            if "clusters-values.npy" in part
            else NO_CLUSTERS,
            seen_values=Lexicon.from_part(seen),
            domain_hint=DomainHint.from_files(part),
            longest_values=names.get("longest_values", {}),
            is_format_1=names.get("is_format_1", "lists_of_slots" not in names),
            reads_signs=names.get("reads_signs", False),
            lists_of_slots=names.get("lists_of_slots", {name: [] for name in names["slots"]}),
        )
