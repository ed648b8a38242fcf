"""A trigram model of queries. All rare words are one word, so it learns where names stand."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from clicklex.tagging.compiled import compiled
from clicklex.translation.corpus import Floats, Integers, Sentences, number_words
from clicklex.translation.counting import run_sql
from clicklex.translation.hashing import MISSING, find_key, index_keys

# Word numbers: 0 fills unused places, and the known words follow these.
BOUNDARY, RARE = 1, 2
RESERVED = ["<none>", "<boundary>", "<rare>"]
WORD_BITS = 20
LEAST_WORD_COUNT = 3
MOST_WORDS = 30_000
MOST_NGRAMS = 150_000
DISCOUNT = 0.75


class LanguageModel(NamedTuple):
    """The rows of sql/language_model.sql."""

    word_count: int
    keys: Integers
    values: Floats  # A share and a backoff for each key.
    slots: Integers

    @classmethod
    def of(cls, word_count: int, keys: Integers, values: Floats) -> LanguageModel:
        if values.shape != (len(keys), 2):
            raise ValueError("there must be two values for each n-gram")
        return cls(word_count, keys, values, index_keys(keys))


def train_language_model(queries: pa.Array) -> tuple[list[str], LanguageModel]:
    """The words that the model knows, in the order of their numbers, and the model."""
    vocabulary, [sentences] = number_words(queries)
    counts = np.bincount(sentences.words)
    known = np.argsort(-counts, kind="stable")[
        : min(MOST_WORDS, np.sum(counts >= LEAST_WORD_COUNT))
    ]
    numbers = np.full(len(vocabulary), RARE, np.int32)
    numbers[known] = len(RESERVED) + np.arange(len(known))
    columns = ["first", "second", "third"]
    trigrams = _trigrams(Sentences(numbers[sentences.words], sentences.starts))
    rows = run_sql(
        "language_model",
        {"trigrams": pa.table(list(trigrams), columns)},
        discount=DISCOUNT,
        most_ngrams=MOST_NGRAMS,
    )
    first, second, third = (rows[name].to_numpy().astype(np.int64) for name in columns)
    words = [*RESERVED, *vocabulary.take(known).to_pylist()]
    return words, LanguageModel.of(
        len(words),
        (first << WORD_BITS | second) << WORD_BITS | third,
        np.stack([rows["share"].to_numpy(), rows["backoff"].to_numpy()], axis=1),
    )


@compiled
def log_probability(model: LanguageModel, first: int, second: int, third: int) -> float:
    """Of `third` after the other two, of which either may be 0. A number past its words is RARE."""
    first = first if first < model.word_count else RARE
    second = second if second < model.word_count else RARE
    third = third if third < model.word_count else RARE
    # Every word but <none> may come next.
    probability = _interpolate(model.slots, model.values, 0, third, 1 / (model.word_count - 1))
    if second:
        probability = _interpolate(model.slots, model.values, second, third, probability)
    if first:
        context = first << WORD_BITS | second
        probability = _interpolate(model.slots, model.values, context, third, probability)
    return float(np.log(probability))


@compiled
def _interpolate(slots: Integers, values: Floats, context: int, word: int, lower: float) -> float:
    context_row = find_key(slots, context)
    if context_row == MISSING:
        return lower
    row = find_key(slots, context << WORD_BITS | word)
    probability: float = values[context_row, 1] * lower + (0 if row == MISSING else values[row, 0])
    return probability


@compiled
def _trigrams(queries: Sentences) -> Integers:
    trigrams = np.empty((3, len(queries.words) + len(queries.starts) - 1), np.int32)
    for query in range(len(queries.starts) - 1):
        first = second = BOUNDARY
        end = queries.starts[query + 1]
        for position in range(queries.starts[query], end + 1):
            third = queries.words[position] if position < end else BOUNDARY
            row = position + query
            trigrams[0, row], trigrams[1, row], trigrams[2, row] = first, second, third
            first, second = second, third
    return trigrams
