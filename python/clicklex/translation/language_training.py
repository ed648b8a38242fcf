"""Estimate the language model of queries."""

import numpy as np
import pyarrow as pa

from clicklex.compiled import compiled
from clicklex.translation.corpus import number_words
from clicklex.translation.counting import run_sql
from clicklex.translation.language_model import BOUNDARY, RARE, RESERVED, WORD_BITS, LanguageModel
from clicklex.translation.sentences import Integers, Sentences

LEAST_WORD_COUNT = 3
MOST_WORDS = 30_000
MOST_NGRAMS = 150_000
DISCOUNT = 0.75


def train_language_model(queries: pa.Array) -> tuple[list[str], LanguageModel]:
    """The words that the model knows, in the order of their numbers, and the model."""
    vocabulary, [sentences] = number_words(queries)
    counts = np.bincount(sentences.words)
    known = np.argsort(-counts, kind="stable")[
        : min(MOST_WORDS, int(np.sum(counts >= LEAST_WORD_COUNT)))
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
