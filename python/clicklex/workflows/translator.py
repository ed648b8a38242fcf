"""Train the translator, or measure it."""

from pathlib import Path

import pandas as pd

from clicklex.estimators.translator import Translator
from clicklex.model.folder import check_writable
from clicklex.translation import evaluation, training
from clicklex.warehouse.database import Database, Record
from clicklex.warehouse.tables import transaction, write_learned
from clicklex.workflows import FOLDS, inputs
from clicklex.workflows.comparison import gain_columns


def train(warehouse: Database, model: Path, encoder: str | None = None) -> Record:
    check_writable(model)
    with transaction(warehouse):
        data = training.checked_training_data(warehouse)
        translator = Translator(encoder=encoder).fit_data(data, warehouse.on_step)
        _, phrase_table, tuning = translator.training_
        write_learned(warehouse, {"phrase_table": phrase_table.to_pandas()})
        translator.save(model)

    tuned_on = "your tuning pairs" if len(data.tuning_pairs) else "held-out pairs"
    note = f"The scores are on {tuned_on}. `clicklex evaluate translator` is a fairer test."
    return {
        "model": str(model),
        "pairs": len(data.pairs),
        "phrase_pairs": len(phrase_table),
        **dict(zip(["tuning_pairs", "untuned_score", "tuned_score"], tuning[1:], strict=True)),
        "notes": [*data.notes, note],
    }


def evaluate(
    warehouse: Database, test: inputs.Test = None, folds: int = FOLDS, encoder: str | None = None
) -> Record:
    with inputs.as_file(test) as file:
        test_pairs = evaluation.read_test_pairs(file) if file else None
    tested_on = inputs.name_of(test, f"{inputs.checked_folds(folds)} folds")
    with transaction(warehouse):
        data = training.checked_training_data(warehouse)
        if test_pairs is None:
            splits = evaluation.fold_splits(data, folds)
        else:
            splits = iter([evaluation.split_by(data, test_pairs)])
        translations = evaluation.translate_splits(
            splits, inputs.open_encoder(encoder), warehouse.on_step
        )
        results = evaluation.store_results(warehouse, translations, tested_on)

    gains = [
        {"over": system, **gain_columns(evaluation.gain_over(translations, system))}
        for system in results["system"]
        if system != evaluation.TUNED
    ]
    return {
        "tested_on": tested_on,
        "pairs": int(results["pairs"][0]),
        "scores": results.drop(columns=["pairs", "tested_on"]),
        "gains": pd.DataFrame(gains),
        "notes": [*data.notes, "Each translation is in `learned.translations`."],
    }
