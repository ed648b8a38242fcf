"""Turn a tagger's slots into the entities of an answer, each with the entry that it names."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import NotRequired, TypedDict

import numpy as np

from clicklex.lexicon.lexicon import Lexicon, Matches
from clicklex.resolution.resolver import Resolver, Unlisted
from clicklex.resolution.respelling import Words
from clicklex.resolution.synonyms import with_synonyms
from clicklex.tagging.batch import Batch
from clicklex.tagging.calibration import Floats, segment_minimums
from clicklex.tagging.domain_hint import Answer
from clicklex.tagging.lattice import OUTSIDE, Cuts, Indices
from clicklex.tagging.retagging import Retagger
from clicklex.tagging.roles import role_features
from clicklex.tagging.sentences import sentence_starts, split
from clicklex.tagging.tagger import Tagger
from clicklex.tagging.word_features import COMMONNESS, UNSEEN, WORD
from clicklex.text.spans import Span
from clicklex.text.tokens import Tokens, joined_words

# On the Zipf scale: once in a million words. Even frequent typos are rarer.
LEAST_COMMONNESS = 3
# Words that are tagged with this confidence are not checked for typos.
SURE = 0.95
DECIMALS = 4
# Signs alone, such as "$$", are a value if more than half of them were labelled so.
SIGNS_CONFIDENCE = 0.75

# A value: its text's number, slot, start and end; its first word in the batch and the word after
# its last; its normalised words; its confidence.
Found = tuple[int, str, int, int, int, int, str, float]


class Entity(TypedDict):
    """A slot's name and value. The value is `text[start:end]`."""

    entity: str
    value: str
    start: int
    end: int
    confidence: NotRequired[float]
    role: NotRequired[str]
    list: NotRequired[str]
    entry: NotRequired[str]
    id: NotRequired[str | None]


class EntityFinder:
    """A tagger with its lists. It never changes, so threads may share one."""

    def __init__(self, tagger: Tagger, lexicon: Lexicon) -> None:
        self._tagger, self._lexicon = tagger, lexicon
        self._details, lists = tagger.details, lexicon.ungrouped(tagger.extractor.lists_of_slots)
        self._resolver = Resolver(*with_synonyms(lexicon.names, lists, self._details.synonyms))
        self._retagger = Retagger(tagger, lexicon, self._resolver)

    def find(
        self, texts: Sequence[Tokens], matches: Matches, domains: Sequence[Answer] | None = None
    ) -> list[list[Entity]]:
        """The entities of each text, from left to right. `matches` are the lexicon's."""
        if not self._tagger.extractor.is_format_1 and (starts := sentence_starts(texts, matches)):
            answers = self._by_sentence(texts, starts, domains)
        else:
            answers = self._tagged(texts, matches, domains)
        if self._details.patterns or self._details.roles:
            for tokens, entities in zip(texts, answers, strict=True):
                self._apply_patterns(tokens.text, entities)
                self._add_roles(tokens.text, entities)
        return answers

    def _by_sentence(
        self, texts: Sequence[Tokens], starts: dict[int, set[int]], domains: Sequence[Answer] | None
    ) -> list[list[Entity]]:
        numbers, offsets, pieces = zip(*split(texts, starts), strict=True)
        matches = self._lexicon.match([piece.words for piece in pieces])
        found = self._tagged(pieces, matches, domains and [domains[each] for each in numbers])
        answers: list[list[Entity]] = [[] for _ in texts]
        for number, offset, entities in zip(numbers, offsets, found, strict=True):
            for entity in entities:
                entity["start"] += offset
                entity["end"] += offset
            answers[number] += entities
        return answers

    def _tagged(
        self, texts: Sequence[Tokens], matches: Matches, domains: Sequence[Answer] | None
    ) -> list[list[Entity]]:
        evidence = self._tagger.extractor.evidence(texts, self._lexicon, matches, answers=domains)
        batch, (cuts, rival_odds) = evidence.batch, self._tagger.cut(evidence)
        confidences = self._details.confidences(rival_odds)
        is_unseen = evidence.traits[:, WORD] == UNSEEN
        is_doubtful = is_unseen & (evidence.traits[:, COMMONNESS] < LEAST_COMMONNESS)
        if self._resolver.rows:
            is_outside = (cuts.lengths == 1) & (cuts.labels == OUTSIDE)
            is_unsure = (is_unseen & is_outside) | (confidences < SURE)
            words = Words(batch.texts, batch.bounds, is_doubtful, is_unsure)
            self._retagger.amend(cuts, confidences, words, evidence.matches)
            evidence.mend(cuts, rival_odds)

        answers: list[list[Entity]] = [[] for _ in texts]
        unresolved, unlisted, doubts = [], [], is_doubtful.tobytes()
        rows_of_slots, exact = self._resolver.rows, self._resolver.exact
        values = self._values(texts, batch, cuts, confidences.round(DECIMALS))
        for text, name, start, end, first, beyond, said, confidence in values:
            value = texts[text].text[start:end]
            entity: Entity = {"entity": name, "value": value, "start": start, "end": end}
            if self._details.calibration:
                entity["confidence"] = confidence
            answers[text].append(entity)
            if name not in rows_of_slots:
                continue
            if (row := exact(name, said := said or value.lower())) is not None:
                self._name_entry(entity, row)
            else:
                unresolved.append(entity)
                unlisted.append(Unlisted(name, said, not any(doubts[first:beyond])))
        for entity, row in zip(unresolved, self._resolver.nearest(unlisted), strict=True):
            if row is not None:
                self._name_entry(entity, row)
        return answers

    def _apply_patterns(self, text: str, entities: list[Entity]) -> None:
        """A match replaces the entities that it overlaps, unless a surer one disagrees."""
        for pattern in self._details.patterns:
            for start, end, name in pattern.spans(text):
                first = bisect_right(entities, start, key=itemgetter("end"))
                rivals = entities[first : bisect_left(entities, end, key=itemgetter("start"))]
                if any(
                    each["confidence"] > pattern.confidence
                    and (each["entity"] != name or each["start"] <= start < end <= each["end"])
                    for each in rivals
                ):
                    continue
                new: Entity = {"entity": name, "value": text[start:end], "start": start, "end": end}
                new["confidence"] = pattern.confidence
                if name in self._resolver.rows:
                    row = self._resolver.exact(name, joined_words(new["value"]))
                    if row is not None:
                        self._name_entry(new, row)
                entities[first : first + len(rivals)] = [new]

    def _add_roles(self, text: str, entities: list[Entity]) -> None:
        models = self._details.roles
        if any(entity["entity"] in models for entity in entities):
            spans = [Span(each["start"], each["end"], each["entity"]) for each in entities]
            for entity, features in zip(entities, role_features(text, spans), strict=True):
                if (model := models.get(entity["entity"])) and (role := model.role_of(features)):
                    entity["role"] = role

    def _name_entry(self, entity: Entity, row: int) -> None:
        entity["list"] = self._resolver.lists[row]
        entity["entry"] = self._resolver.entries[row]
        entity["id"] = self._resolver.ids[row]

    def _values(
        self, texts: Sequence[Tokens], batch: Batch, cuts: Cuts, confidences: Floats
    ) -> Iterator[Found]:
        """The values of plain texts, with no normalised words, and then those of the others."""
        is_plain = np.fromiter(map(Tokens.is_plain, texts), np.bool_, len(texts))
        in_texts = batch.text_of_each_word()
        lasts = np.flatnonzero(cuts.lengths)
        lasts = lasts[is_kept := (cuts.labels[lasts] != OUTSIDE) & is_plain[in_texts[lasts]]]
        firsts, numbers = lasts + 1 - cuts.lengths[lasts], in_texts[lasts]
        # Such a text's words are one space apart, so word lengths give all the offsets at once.
        places = np.zeros(len(batch.words) + 1, np.int64)
        lengths = np.fromiter(map(len, batch.vocabulary), np.int64, len(batch.vocabulary))
        np.cumsum(lengths[batch.words] + 1, out=places[1:])
        origins = places[batch.bounds[numbers]]
        names = ("", *self._tagger.extractor.slot_names)
        plain = zip(
            numbers.tolist(),
            map(names.__getitem__, cuts.labels[lasts].tolist()),
            (places[firsts] - origins).tolist(),
            (places[lasts + 1] - 1 - origins).tolist(),
            firsts.tolist(),
            (lasts + 1).tolist(),
            [""] * len(lasts),
            segment_minimums(confidences, cuts)[is_kept].tolist(),
            strict=True,
        )
        if is_plain.all():
            return plain
        cuts = cuts._replace(labels=np.where(is_plain[in_texts], OUTSIDE, cuts.labels))
        return chain(plain, self._typed(texts, batch, cuts, confidences, np.flatnonzero(~is_plain)))

    def _typed(
        self,
        texts: Sequence[Tokens],
        batch: Batch,
        cuts: Cuts,
        confidences: Floats,
        numbers: Indices,
    ) -> Iterator[Found]:
        slots = self._tagger.slots(texts, batch, cuts, self._lexicon)
        for number in numbers.tolist():
            text, offset = texts[number], int(batch.bounds[number])
            for start, end, name, slot in self._tagger.values(text, slots[number], self._lexicon):
                first, beyond = (offset + slot.start, offset + slot.end) if slot else (0, 0)
                # A value may leave out a word's clitic, so it is tokenised again.
                is_listed = name in self._resolver.rows
                said = joined_words(text.text[start:end]) if is_listed else ""
                confidence = float(confidences[first:beyond].min()) if slot else SIGNS_CONFIDENCE
                yield number, name, start, end, first, beyond, said, confidence
