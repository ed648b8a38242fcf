"""Train the combiner, or drop it."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from clicklex.combiner import training as combiner
from clicklex.combiner.slots import SlotChoices, choose_slots, trained_slots
from clicklex.errors import ClicklexError, NothingToLearnError
from clicklex.evaluation.lists import results
from clicklex.evaluation.lists.results import CROSS_VALIDATION, IN_USE
from clicklex.lexicon.storage import notes_on_scales
from clicklex.lexicon.tables import load_scales
from clicklex.model.folder import check_writable
from clicklex.warehouse.database import Database, Record
from clicklex.warehouse.tables import list_names, transaction


def train(
    warehouse: Database, model: Path | None, slots: SlotChoices, keeps_slots: bool = False
) -> Record:
    """Replace the warehouse's combiner. `model` is only read, to say what needs retraining."""
    if model:
        check_writable(model)
    with transaction(warehouse):
        defaults = trained_slots(warehouse) if keeps_slots else None
        training = combiner.train(warehouse, choose_slots(warehouse, slots, defaults))
        if not training.fits:
            causes = "".join(f"\n{name}: {cause}." for name, cause in training.failures.items())
            raise NothingToLearnError(f"No list can be learned from these utterances.{causes}")
        combiner.store_training(warehouse, training)
        warehouse.on_step("Cross-validating")
        evaluation = results.evaluate(warehouse, training)
        results.store_evaluation(warehouse, evaluation, CROSS_VALIDATION)

    figures = evaluation.results.set_index(["list_name", "score_name"]).to_dict("index")
    lists = [
        {
            "list_name": name,
            "slots": list(training.slots[name]),
            "phrases": len(fit.combiner.labels),
            "rounds": fit.rounds,
            "f1_of_weight": figures[name, "weight"]["f1"],
            "f1": figures[name, IN_USE]["f1"],
            "threshold": figures[name, IN_USE]["threshold"],
        }
        for name, fit in training.fits.items()
    ]
    notes = [
        f"F1 is of lookup, by {CROSS_VALIDATION}. `clicklex evaluate lists` shows more.",
        *(
            f"{name} keeps its weights: {training.failures.get(name, 'it has no slot')}."
            for name in list_names(warehouse)
            if name not in training.fits
        ),
        *(notes_on_scales(model, load_scales(warehouse)) if model else ()),
    ]
    return {"lists": pd.DataFrame(lists), "notes": notes}


def drop(warehouse: Database, names: Sequence[str]) -> Record:
    """Forget the combiner of these lists, or of all, and the thresholds on its scale."""
    with transaction(warehouse):
        trained = trained_slots(warehouse)
        dropped = sorted({warehouse.list_named(name) for name in names} or trained)
        if without := [name for name in dropped if name not in trained]:
            raise ClicklexError(f"The list {without[0]} has no combiner.")
        combiner.forget(warehouse, dropped)
    advice = "`clicklex evaluate lists` recommends a threshold for `weight`."
    return {"dropped": dropped, "notes": [advice] if dropped else []}
