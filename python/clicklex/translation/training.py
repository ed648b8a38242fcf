"""Train a translator: align, extract phrases, fit the two models, and tune."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from clicklex.errors import NothingToLearnError
from clicklex.text.encoder import RememberingEncoder, TextEncoder
from clicklex.translation.alignment import align
from clicklex.translation.corpus import Corpus
from clicklex.translation.counting import run_sql
from clicklex.translation.extraction import build_phrase_table
from clicklex.translation.features import UNTUNED_WEIGHTS
from clicklex.translation.language_training import train_language_model
from clicklex.translation.phrase_numbering import number_phrases
from clicklex.translation.symmetrization import symmetrize
from clicklex.translation.tables import TrainingData, how_to_get_pairs, load_training_data
from clicklex.translation.translator import Translator
from clicklex.translation.tuning import HeldOut, Tuning, tune
from clicklex.translation.word_training import train_word_model
from clicklex.warehouse.database import Database

LEAST_PAIRS = 20
MOST_TUNING_PAIRS = 2_000
# With fewer pairs than this, tuning uses cross-validation in place of a held-out set.
PLENTY_OF_PAIRS = 20_000
TUNING_FOLDS = 5
MOST_LANGUAGE_QUERIES = 500_000

Report = Callable[[str], None]


class TooFewPairsError(NothingToLearnError):
    """There are too few pairs for a translator."""


class TrainedTranslator(NamedTuple):
    translator: Translator
    phrase_table: pa.Table
    tuning: Tuning


def train_translator(warehouse: Database, encoder: TextEncoder | None = None) -> Translator:
    """Train on the warehouse's pairs, or raise TooFewPairsError."""
    return train(checked_training_data(warehouse), encoder).translator


def checked_training_data(warehouse: Database) -> TrainingData:
    """What the warehouse has to train on. If that is too little, say what would help."""
    data = load_training_data(warehouse)
    if len(data.pairs) < LEAST_PAIRS:
        cause = (
            f"The translator needs {LEAST_PAIRS} pairs of an utterance and a query to learn from, "
            f"and found {len(data.pairs)}."
        )
        raise TooFewPairsError("\n".join([cause, *data.notes, how_to_get_pairs(warehouse)]))
    return data


def train(
    data: TrainingData, encoder: TextEncoder | None = None, report: Report = lambda step: None
) -> TrainedTranslator:
    """Tune on the tuning pairs if there are any, and otherwise on pairs that are held out."""
    pairs, tuning_pairs = data.pairs, data.tuning_pairs
    corpus = Corpus.of(pairs)
    cached_encoder = RememberingEncoder(encoder) if encoder else None
    is_used = np.ones(corpus.size, bool)

    if not len(tuning_pairs) and corpus.size >= PLENTY_OF_PAIRS:
        spared = corpus.shuffled_rows()[0][:MOST_TUNING_PAIRS]
        tuning_pairs, is_used[spared] = pairs.take(spared), False
    report(f"Learning from {is_used.sum():,} pairs")
    translator, phrase_table = _fit(data, corpus, is_used, tuning_pairs, cached_encoder)

    report("Tuning")
    if len(tuning_pairs):
        parts = [_held_out(translator, tuning_pairs, MOST_TUNING_PAIRS)]
    else:
        parts, folds = [], corpus.folds(TUNING_FOLDS)
        for fold in range(TUNING_FOLDS):
            held_out = pairs.filter(folds == fold)
            fitted, _ = _fit(data, corpus, folds != fold, held_out, cached_encoder)
            parts.append(_held_out(fitted, held_out, MOST_TUNING_PAIRS // TUNING_FOLDS))
    tuning = tune(parts)
    word_model = translator.word_model._replace(encoder=encoder)
    translator = replace(translator, word_model=word_model, weights=tuning.weights)
    return TrainedTranslator(translator, phrase_table, tuning)


def _fit(
    data: TrainingData,
    corpus: Corpus,
    is_used: NDArray[np.bool_],
    held_out: pa.Table,
    encoder: TextEncoder | None,
) -> tuple[Translator, pa.Table]:
    """An untuned translator from some rows of the pairs, and its phrase table."""
    rows = np.flatnonzero(is_used)
    corpus = corpus.take(rows)
    texts = {
        "pair_queries": data.pairs.select(["query"]).take(rows),
        "log_queries": data.log_queries,
        "held_out": held_out,
    }
    # Each step leaves a core idle for part of its time, and the other thread takes it.
    with ThreadPoolExecutor(1) as thread:
        queries = run_sql("language_queries", texts, most_queries=MOST_LANGUAGE_QUERIES)
        language_job = thread.submit(train_language_model, queries["query"].combine_chunks())
        links = symmetrize(corpus.sources.starts, corpus.targets.starts, *align(corpus))
        word_job = thread.submit(train_word_model, corpus, links, data.frequencies, encoder)
        phrase_table = build_phrase_table(corpus, links)
        language_words, language = language_job.result()
        words, phrases = number_phrases(phrase_table, language_words)
    return Translator(words, phrases, language, word_job.result(), UNTUNED_WEIGHTS), phrase_table


def _held_out(translator: Translator, pairs: pa.Table, limit: int) -> HeldOut:
    sample = pairs.take(np.random.default_rng(0).permutation(len(pairs))[:limit])
    utterances, queries = (sample[name].to_pylist() for name in ("utterance", "query"))
    return HeldOut(translator, list(map(str.split, utterances)), list(map(str.split, queries)))
