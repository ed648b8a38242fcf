"""List matches with scores that were fitted without the labels they are tested on.

Each frame has the columns of utterance_matches, and three scores: `combiner`; `combiner_unseen`,
as if the phrase had never been labelled; and `in_use`, that of phrase_weights without overrides.
"""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from clicklex.boosting.stumps import Floats
from clicklex.combiner.fitting import FOLD_COUNT, fit_list
from clicklex.combiner.slots import trained_slots
from clicklex.combiner.tables import features_of, load_features, load_matches
from clicklex.combiner.training import Training
from clicklex.errors import NothingToLearnError
from clicklex.evaluation.examples import Example, load_examples
from clicklex.evaluation.splits import assign_folds
from clicklex.lexicon.tables import load_lexicon
from clicklex.text.spans import slots_at
from clicklex.text.tokens import tokenize
from clicklex.text.words import split_words
from clicklex.warehouse.database import Database
from clicklex.warehouse.tables import registered

# Overrides are left out. They change from day to day, and must not move a threshold.
WITH_WEIGHTS = """
    with weights as (
        select distinct list_name, normalized, weight_without_override from phrase_weights
    )
    select matches.*, weights.weight_without_override as in_use
    from matches
    inner join weights using (list_name, normalized)
    order by list_name, utterance_id, first_word, word_count
"""
WITH_PHRASES = """
    select found.* exclude (form), phrase_forms.normalized
    from found
    inner join phrase_forms using (list_name, form)
"""


def cross_validated_matches(warehouse: Database, training: Training) -> pd.DataFrame:
    """The warehouse's own matches, each scored by a combiner fitted without its utterance."""
    tagged = [example for example in load_examples(warehouse) if example.is_tagged]
    fold_count = min(FOLD_COUNT, len({example.tokens.normalized for example in tagged}))
    ids = [example.utterance_id for example in tagged]
    folds = pd.Series(assign_folds(tagged, fold_count), ids)
    slots_in_use = trained_slots(warehouse)

    def of_list(name: str, slots: Sequence[str]) -> pd.DataFrame:
        matches = _with_scores(warehouse, training, name, load_matches(warehouse, name, slots))
        if name in training.fits:
            matches["combiner"] = _held_out_scores(warehouse, name, slots, folds)
        if name in slots_in_use:
            is_same = name in training.fits and slots_in_use[name] == slots
            matches["in_use"] = (
                matches["combiner"]
                if is_same
                else _held_out_scores(warehouse, name, slots_in_use[name], folds)
            )
        return matches

    return pd.concat(of_list(name, slots) for name, slots in training.slots.items())


def matches_in(warehouse: Database, training: Training, test: Sequence[Example]) -> pd.DataFrame:
    """The matches in a test set, scored by what was learned from the warehouse."""
    lexicon = load_lexicon(warehouse)
    found = lexicon.match([example.tokens.words for example in test])
    forms = warehouse.connection.execute("select distinct form from phrase_forms").fetchall()
    form_of = {tuple(split_words(form)): form for (form,) in sorted(forms)}
    rows = []
    for text, start, list_number, words in zip(
        found.texts, found.first_words, found.lists, lexicon.words_of(found.entries), strict=True
    ):
        count, form = len(words), form_of.get(tuple(words))
        slot = _slot_of(test[text], start, words)
        for name in lexicon.members(found.list_names[list_number]):
            rows.append((text, start + 1, count, name, form, slot))
    types = dict.fromkeys(["utterance_id", "first_word", "word_count"], "int64")
    types |= dict.fromkeys(["list_name", "form", "slot"], "str")
    with registered(warehouse, found=pd.DataFrame(rows, columns=list(types)).astype(types)):
        matches = warehouse.connection.execute(WITH_PHRASES).df()
    return pd.concat(
        _with_scores(warehouse, training, name, matches[matches["list_name"] == name])
        for name in training.slots
    )


def _slot_of(example: Example, start: int, words: list[str]) -> str | None:
    """The slot that is labelled there with just these words: Bruno, and not Bruno's."""
    for span in example.labelled_spans():
        is_there = any(slot.start == start for slot in slots_at(example.tokens, [span]))
        if is_there and tokenize(example.tokens.text[span.start : span.end]).words == words:
            return span.name
    return None


def _with_scores(
    warehouse: Database, training: Training, name: str, matches: pd.DataFrame
) -> pd.DataFrame:
    """One list's matches, with the scores of a combiner that has all of the warehouse's labels."""
    with registered(warehouse, matches=matches):
        scored = warehouse.connection.execute(WITH_WEIGHTS).df()
    if name not in training.fits:
        return scored.assign(combiner=np.nan, combiner_unseen=np.nan)
    scores = training.scores[training.scores["list_name"] == name].set_index("normalized")["score"]
    combiner = scored["normalized"].map(scores).astype(np.float64)
    unseen = scored["normalized"].map(training.fits[name].unseen_scores).fillna(combiner)
    return scored.assign(combiner=combiner, combiner_unseen=unseen)


def _held_out_scores(
    warehouse: Database, name: str, slots: Sequence[str], folds: pd.Series
) -> Floats:
    matches = load_matches(warehouse, name, slots)
    features = features_of(matches, load_features(warehouse, name))
    rows = features.loc[matches["normalized"]]
    match_folds = matches["utterance_id"].map(folds).to_numpy()
    # A fold that leaves too little to learn from keeps `weight`, as the list itself would.
    scores: Floats = rows["weight"].to_numpy(copy=True)
    for fold in np.unique(match_folds):
        is_held_out = match_folds == fold
        with suppress(NothingToLearnError):
            combiner = fit_list(matches[~is_held_out], features).combiner
            scores[is_held_out] = combiner.score(rows[is_held_out])
    return scores
