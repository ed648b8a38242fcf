"""Measure a translator beside simpler ways of making a query."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from clicklex.errors import FileError
from clicklex.evaluation.bootstrap import Gain, paired_gain
from clicklex.ingest.pairs import read_pairs
from clicklex.text.encoder import RememberingEncoder, TextEncoder
from clicklex.translation.corpus import Corpus
from clicklex.translation.features import UNTUNED_WEIGHTS
from clicklex.translation.metrics import token_f1
from clicklex.translation.spelling import letters_together, words_to_translate
from clicklex.translation.tables import TrainingData
from clicklex.translation.training import LEAST_PAIRS, Report, TooFewPairsError, train
from clicklex.warehouse.database import Database
from clicklex.warehouse.tables import registered, write_learned

UNCHANGED, NO_STOP_WORDS = "unchanged", "stop words dropped"
UNTUNED, TUNED = "translator, untuned", "translator"
# Once this many pairs are tested, another fold's training would buy little.
ENOUGH_TESTED = 10_000

RESULTS = """
    select
        system,
        count(*) as pairs,
        avg(token_f1) as token_f1,
        avg(cast(translation = query as int)) as exact_match,
        avg(cast(translation in (select query from queries) as int)) as in_log,
        $tested_on as tested_on
    from translations
    group by system
    order by list_position($systems, system)
"""


class Split(NamedTuple):
    data: TrainingData
    test: pa.Table


def read_test_pairs(path: Path) -> pa.Table:
    """A file's pairs, normalised, less those with no word on one side."""
    rows = [
        {name: " ".join(words_to_translate(row[name])) for name in ("utterance", "query")}
        for row in read_pairs(path)
    ]
    if not (rows := [row for row in rows if all(row.values())]):
        raise FileError(path, "holds no pair of an utterance and a query")
    return pa.Table.from_pylist(rows)


def split_by(data: TrainingData, test: pa.Table) -> Split:
    """Leave out of training and tuning every utterance that is tested."""
    is_unseen = ~pc.field("utterance").isin(test["utterance"].combine_chunks())
    pairs = data.pairs.filter(is_unseen)
    if len(pairs) < LEAST_PAIRS:
        raise TooFewPairsError(
            f"The translator needs {LEAST_PAIRS} pairs to learn from, and {len(pairs)} are left "
            "without those under test. Add more with `clicklex build --pairs FILE`."
        )
    tuning_pairs = data.tuning_pairs.filter(is_unseen)
    return Split(data._replace(pairs=pairs, tuning_pairs=tuning_pairs), test)


def fold_splits(data: TrainingData, fold_count: int) -> Iterator[Split]:
    """A split for each fold, until ENOUGH_TESTED pairs are."""
    folds, room = Corpus.of(data.pairs).folds(fold_count), ENOUGH_TESTED
    for fold in np.unique(folds):
        rows = np.flatnonzero(folds == fold)
        rest, test = split_by(data, data.pairs.take(rows))
        # A mined query is always in the log, where the language model would learn it by heart.
        is_unseen = ~pc.field("query").isin(test["query"].combine_chunks())
        rest = rest._replace(log_queries=rest.log_queries.filter(is_unseen))
        yield Split(rest, test.take(np.random.default_rng(0).permutation(len(test))[:room]))
        if (room := room - len(test)) <= 0:
            return


def translate_splits(
    splits: Iterator[Split], encoder: TextEncoder | None, report: Report
) -> pd.DataFrame:
    """A row of `system, utterance, query, translation, token_f1` for each system and test pair."""
    rows = []
    encoder = RememberingEncoder(encoder) if encoder else None
    for number, (data, test) in enumerate(splits, 1):
        report(f"Training translator {number} on {len(data.pairs):,} pairs")
        translator = train(data, encoder).translator
        utterances, queries = test["utterance"].to_pylist(), test["query"].to_pylist()
        words = list(map(str.split, utterances))
        outputs = {
            UNCHANGED: utterances,
            NO_STOP_WORDS: [
                " ".join(word for word in each if word not in ENGLISH_STOP_WORDS) for each in words
            ],
            UNTUNED: replace(translator, weights=UNTUNED_WEIGHTS).translate(words),
            TUNED: translator.translate(words),
        }
        rows += [
            (
                system,
                *map(letters_together, (utterance, query, output)),
                token_f1(output.split(), query.split()),
            )
            for system, translations in outputs.items()
            for utterance, query, output in zip(utterances, queries, translations, strict=True)
        ]
    return pd.DataFrame(rows, columns=["system", "utterance", "query", "translation", "token_f1"])


def store_results(warehouse: Database, translations: pd.DataFrame, tested_on: str) -> pd.DataFrame:
    """Write the translations and each system's figures to `learned`, and give the figures."""
    parameters = {"tested_on": tested_on, "systems": [UNCHANGED, NO_STOP_WORDS, UNTUNED, TUNED]}
    with registered(warehouse, translations=translations):
        results = warehouse.connection.execute(RESULTS, parameters).df()
    write_learned(warehouse, {"translations": translations, "translator_results": results})
    return results


def gain_over(translations: pd.DataFrame, system: str) -> Gain:
    """How far the translator's mean token F1 is above another system's."""
    before, after = (
        translations.loc[translations["system"] == name, ["token_f1"]].assign(count=1)
        for name in (system, TUNED)
    )
    return paired_gain(before, after, lambda sums: sums[..., 0] / sums[..., 1])
