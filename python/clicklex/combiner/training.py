"""Train the combiner on a warehouse, and keep it there for SQL to apply."""

from collections.abc import Collection
from hashlib import sha256
from typing import NamedTuple

import pandas as pd

from clicklex.combiner.fitting import Fit, fit_list
from clicklex.combiner.model import PRIOR_USES, ListCombiner
from clicklex.combiner.slots import Slots, slot_rows, trained_slots
from clicklex.combiner.tables import features_of, load_features, load_matches
from clicklex.errors import NothingToLearnError
from clicklex.project import FORMAT_VERSION
from clicklex.warehouse.database import Database
from clicklex.warehouse.tables import forget_learned, rebuild_from, registered, write_learned

NO_SCORES = pd.DataFrame(columns=["list_name", "normalized", "score"]).astype(
    {"list_name": "str", "normalized": "str", "score": "float64"}
)
# A list with too few labels left to refit falls back on `weight`.
WITH_REFITTED_SCORES = """
    select distinct list_name, normalized,
        if(source = 'combiner', coalesce(refitted.score, phrase_scores.weight), used.weight)
            as weight
    from phrase_weights as used
    left join (select list_name, phrase, weight from phrase_scores) as phrase_scores
        using (list_name, phrase)
    left join refitted using (list_name, normalized)
    order by all
"""


class Training(NamedTuple):
    """Each list's fit or the reason that it has none, and the rows of learned.combiner_scores."""

    slots: Slots
    fits: dict[str, Fit]
    failures: dict[str, str]
    scores: pd.DataFrame


def train(warehouse: Database, slots: Slots, held_out: Collection[int] = ()) -> Training:
    """Fit a combiner to each list that has slots, and score all of its phrases."""
    fits, failures, scores = {}, {}, [NO_SCORES]
    for name, its_slots in slots.items():
        matches = load_matches(warehouse, name, its_slots)
        features = load_features(warehouse, name)
        try:
            fits[name] = fit_list(
                matches[~matches["utterance_id"].isin(list(held_out))],
                features_of(matches, features),
            )
        except NothingToLearnError as error:
            failures[name] = str(error)
            continue
        score = fits[name].combiner.score(features)
        scores.append(
            pd.DataFrame({"list_name": name, "normalized": features.index, "score": score})
        )
    return Training(slots, fits, failures, pd.concat(scores, ignore_index=True))


def store_training(warehouse: Database, training: Training) -> None:
    """Make this the current combiner. Its scores apply at once, and builds apply its model."""
    slots = slot_rows({name: training.slots[name] for name in training.fits})
    tables = {"combiner_scores": training.scores, "combiner_slots": slots}
    # An older format's features have other scales, so its next build could not apply the model.
    if warehouse.format_version == FORMAT_VERSION:
        models = [
            _model_tables(warehouse, name, fit.combiner) for name, fit in training.fits.items()
        ]
        tables |= {table: pd.concat(each[table] for each in models) for table in models[0]}
    write_learned(warehouse, tables)
    rebuild_from(warehouse, "combined_scores")


def forget(warehouse: Database, list_names: Collection[str]) -> None:
    """Drop these lists' combiners, and the figures and thresholds on their scale."""
    forget_learned(warehouse, list_names)
    rebuild_from(warehouse, "combined_scores")


def weights_without(warehouse: Database, held_out_utterance_ids: Collection[int]) -> pd.DataFrame:
    """phrase_weights, had the current combiner been fitted without some utterances.

    The columns are `list_name`, `normalized` and `weight`. The warehouse is only read.
    """
    scores = train(warehouse, trained_slots(warehouse), held_out_utterance_ids).scores
    with registered(warehouse, refitted=scores):
        return warehouse.connection.execute(WITH_REFITTED_SCORES).df()


def _model_tables(
    warehouse: Database, name: str, combiner: ListCombiner
) -> dict[str, pd.DataFrame]:
    features = load_features(warehouse, name).loc[combiner.labels.index]
    steps = combiner.steps()
    labels = combiner.labels.assign(estimate=combiner.estimate(features)).reset_index()
    digest = sha256(f"{combiner.intercept}{steps.to_csv()}{labels.to_csv()}".encode())
    about = {
        "combiner_id": [digest.hexdigest()[:16]],
        "intercept": combiner.intercept,
        "prior_uses": float(PRIOR_USES),
    }
    tables = {"combiners": pd.DataFrame(about), "combiner_steps": steps, "combiner_labels": labels}
    for table in tables.values():
        table.insert(0, "list_name", name)
    return tables
