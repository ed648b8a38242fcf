"""A trained translator, and its part of a model folder."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.text.tokens import RULES_MARK, Texts, Tokens
from clicklex.translation.decoder import BEAM, decode
from clicklex.translation.features import NAMES
from clicklex.translation.language_model import LanguageModel
from clicklex.translation.phrases import Phrases
from clicklex.translation.sentences import Floats, Sentences
from clicklex.translation.spelling import as_typed, letters_together, words_to_translate
from clicklex.translation.word_model import WordModel

PART = "translator"
PHRASE_ARRAYS = ["keys", "targets", "fates", "features"]


@dataclass(frozen=True, eq=False)
class Translator:
    """Turns normalised utterances into queries. It never changes, so threads may share one."""

    words: list[str]  # In the order of their numbers. The language model knows the first of them.
    phrases: Phrases
    language: LanguageModel
    word_model: WordModel
    weights: Floats
    # One of format 1 answers with normalised words, as it always did.
    is_of_format_1: bool = False

    def queries(self, texts: Sequence[Tokens]) -> list[str]:
        """The query for each text, with its names as they were typed."""
        if self.is_of_format_1:
            return self.translate([text.words for text in texts])
        queries = self.translate([words_to_translate(text.text) for text in texts])
        return [
            query if text.is_plain() else as_typed(letters_together(query), text.text)
            for query, text in zip(queries, texts, strict=True)
        ]

    def translate(self, word_lists: Texts) -> list[str]:
        """The best query for each utterance. It is empty only if the utterance is."""
        return [queries[0] if queries else "" for queries in self.n_best(word_lists, 1)]

    def n_best(self, word_lists: Texts, n: int) -> list[list[str]]:
        """Up to `n` different queries for each utterance, best first."""
        return self.candidates(word_lists, n)[0]

    def candidates(
        self, word_lists: Texts, n: int, beam: int = BEAM
    ) -> tuple[list[list[str]], Floats]:
        """The n-best lists, and a row of features for each of their queries."""
        words = list(chain.from_iterable(word_lists))
        places = {word: place for place, word in enumerate(dict.fromkeys(words))}
        vocabulary = list(places)
        utterances = Sentences.of(
            np.fromiter(map(places.__getitem__, words), np.int32, len(words)),
            np.fromiter(map(len, word_lists), np.int64, len(word_lists)),
        )
        # A new word gets a number past the model's own, so that it can be copied.
        size = len(self.words)
        numbers = [self._numbers.get(word, size + place) for word, place in places.items()]
        found = decode(
            Sentences(np.array(numbers, np.int32)[utterances.words], utterances.starts),
            self.word_model.predict(utterances, vocabulary),
            self.phrases,
            self.language,
            self.weights,
            n,
            beam,
        )
        spelled = [
            self.words[number] if number < size else vocabulary[number - size]
            for number in found.queries.words.tolist()
        ]
        queries = [" ".join(spelled[a:b]) for a, b in pairwise(found.queries.starts.tolist())]
        return [queries[a:b] for a, b in pairwise(found.starts.tolist())], found.features

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def to_part(self) -> Part:
        settings = {
            "weights": dict(zip(NAMES, self.weights.tolist(), strict=True)),
            "language_model_words": self.language.word_count,
        }
        return {
            "translator.json": json.dumps(settings, indent=2).encode(),
            "words.txt": "\n".join(self.words).encode(),
            "ngram-keys.npy": array_to_bytes(self.language.keys),
            "ngram-values.npy": array_to_bytes(self.language.values),
            **{
                f"phrase-{name}.npy": array_to_bytes(getattr(self.phrases, name))
                for name in PHRASE_ARRAYS
            },
            **self.word_model.to_files(),
            **({} if self.is_of_format_1 else RULES_MARK),
        }

    @classmethod
    def from_part(cls, part: Part) -> Translator:
        settings = json.loads(part["translator.json"])
        return cls(
            part["words.txt"].decode().split("\n"),
            Phrases.of(*(array_from_bytes(part[f"phrase-{name}.npy"]) for name in PHRASE_ARRAYS)),
            LanguageModel.of(
                settings["language_model_words"],
                array_from_bytes(part["ngram-keys.npy"]),
                array_from_bytes(part["ngram-values.npy"]),
            ),
            WordModel.from_files(part),
            np.array([settings["weights"][name] for name in NAMES], np.float64),
            is_of_format_1=RULES_MARK.keys().isdisjoint(part),
        )
