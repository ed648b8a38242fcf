"""Folds, labelled examples and the paired bootstrap."""

import numpy as np
import pytest
from scipy import stats

from clicklex.errors import ClicklexError
from clicklex.evaluation.bootstrap import paired_gain
from clicklex.evaluation.examples import Example, load_examples, read_examples
from clicklex.evaluation.splits import assign_folds, splits
from clicklex.project import PROJECT_FOLDER
from clicklex.text.tokens import tokenize
from clicklex.warehouse.connection import open_warehouse
from helpers import rows


def test_texts_that_normalise_alike_share_a_fold_in_any_order():
    texts = [f"play track {number}" for number in range(20)]
    examples = [Example(tokenize(text)) for text in texts + [f"{each.upper()}!" for each in texts]]
    folds = assign_folds(examples, 5)
    assert folds[:20] == folds[20:]
    assert np.bincount(folds).tolist() == [8] * 5
    assert assign_folds(examples[::-1], 5) == folds[::-1]
    with pytest.raises(ClicklexError, match="5 folds need 5 different"):
        assign_folds(examples[:4], 5)


def test_each_fold_s_combiner_is_refitted_without_its_utterances(sample_warehouse, monkeypatch):
    from clicklex.combiner import training

    held_out, refit = [], training.weights_without
    monkeypatch.setattr(
        training, "weights_without", lambda db, ids: held_out.append(set(ids)) or refit(db, ids)
    )
    with open_warehouse(sample_warehouse) as warehouse:
        examples = load_examples(warehouse)
        folds = list(splits(warehouse, examples, fold_count=3))
    assert held_out == [{example.utterance_id for example in fold.test} for fold in folds]
    assert sum(map(len, held_out)) == len(examples)


def test_the_warehouse_and_its_file_give_the_same_examples(sample_warehouse):
    with open_warehouse(sample_warehouse) as warehouse:
        examples = load_examples(warehouse)
    from_file = read_examples(PROJECT_FOLDER / "seeds" / "sample" / "sample_utterances.csv")
    assert [example._replace(utterance_id=None) for example in examples] == from_file
    values = [
        (example.utterance_id, name, " ".join(example.tokens.words[start:end]))
        for example in examples
        for start, end, name in example.slots
    ]
    query = "select utterance_id, slot, normalized from utterance_slots order by 1, start_offset"
    assert values == rows(sample_warehouse, query)


def test_the_interval_is_that_of_scipy_s_paired_bootstrap():
    random = np.random.default_rng(1)
    before = random.random(1000) < 0.8
    after = before ^ (random.random(1000) < np.where(before, 0.02, 0.3))
    gain = paired_gain(*(np.column_stack([each, np.ones((1000, 2))]) for each in (before, after)))
    expected = stats.bootstrap(
        [after.astype(float) - before], np.mean, n_resamples=2000, method="percentile", rng=0
    ).confidence_interval
    assert gain.value == pytest.approx(after.mean() - before.mean())
    assert (gain.low, gain.high) == pytest.approx(tuple(expected), abs=0.003)
