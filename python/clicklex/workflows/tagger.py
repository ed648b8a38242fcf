"""Train a slot tagger, or measure the kinds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import pandas as pd

from clicklex.errors import ClicklexError, FileError, NothingToLearnError
from clicklex.estimators.slot_tagger import SlotTagger
from clicklex.evaluation.examples import Example, load_examples, read_examples
from clicklex.evaluation.splits import splits
from clicklex.lexicon.lexicon import Lexicon
from clicklex.lexicon.storage import notes_on_scales
from clicklex.lexicon.tables import load_lexicon
from clicklex.model.folder import check_writable
from clicklex.tagging.annotations import with_annotations
from clicklex.tagging.click_examples import load_click_examples
from clicklex.tagging.evaluation import Evaluation, Scope, evaluate_taggers
from clicklex.tagging.kinds import COMPARED_KINDS, DEFAULT_KIND, KINDS
from clicklex.tagging.training import slot_names_of, tagged_examples
from clicklex.warehouse.database import Database, Record, connected
from clicklex.workflows import FOLDS, inputs
from clicklex.workflows.comparison import gain_rows, notes_on_lists

NOTHING_TO_TAG = (
    "No training utterance has a slot marked, and too few queries that may be shared name an "
    "entry. Add `--utterances`, or `--clicks` and `--lists`, with `clicklex build`."
)
CLICKS_DO_HARM = (
    "The tagger did not learn from the log, which took its F1 on held-out utterances from {:.2%} "
    "to {:.2%}. To learn from it anyway: clicklex train tagger --with-clicks"
)
UNLABELLED = """
    select list_name, phrase, text, file, line from unlabelled_names
    where list_contains(?::text[], list_name)
    order by rank
"""
MOST_SHOWN = 5


def train(
    warehouse: Database,
    model: Path,
    kind: str = DEFAULT_KIND,
    encoder: str | None = None,
    with_clicks: bool | None = None,
) -> Record:
    """By default clicks are learned from, unless they do harm on held-out labelled utterances."""
    inputs.chosen_kinds(kind, KINDS)
    check_writable(model)
    labelled = tagged_examples(load_examples(warehouse))
    lexicon = load_lexicon(warehouse)
    origins = {}
    if with_clicks is not False:
        origins = load_click_examples(warehouse, _slots_of_lists(labelled, lexicon))
    from_clicks = list(chain.from_iterable(origins.values()))
    if with_clicks is not False and not (labelled or from_clicks):
        raise NothingToLearnError(NOTHING_TO_TAG)
    estimator = SlotTagger(kind=kind, lists=lexicon, encoder=encoder)
    estimator.fit_examples(labelled, from_clicks, must_use=bool(with_clicks))
    tagger, has_clicks, f1s, _ = estimator.training_
    details, regex_notes = with_annotations(warehouse, tagger, labelled, lexicon)
    estimator.set_details(details).save(model)
    examples = [*labelled, *from_clicks] if has_clicks else labelled

    lists_of_slots = lexicon.ungrouped(tagger.extractor.lists_of_slots)
    unlabelled, name_notes = _unlabelled_names(warehouse, lists_of_slots)
    notes = notes_on_scales(model, lexicon.scales) + regex_notes + name_notes
    if f1s and not has_clicks:
        notes.append(CLICKS_DO_HARM.format(*f1s))
    values = Counter(slot.name for example in examples for slot in example.slots)
    return {
        "model": str(model),
        "kind": _title(kind, encoder),
        "utterances": len(labelled),
        "from_clicks": {origin: len(each) for origin, each in origins.items() if has_clicks},
        "list_count": len(lexicon.list_names),
        "slots": pd.DataFrame(sorted(values.items()), columns=["slot", "count"]),
        "unlabelled": unlabelled,
        "notes": notes,
    }


@connected
def _unlabelled_names(
    warehouse: Database, lists_of_slots: Mapping[str, Sequence[str]]
) -> tuple[pd.DataFrame, list[str]]:
    """Those of the lists that fill a slot, and a note that shows a few."""
    found = warehouse.connection.execute(UNLABELLED, [[*chain(*lists_of_slots.values())]]).df()
    lines = [
        f'  {row.phrase} in "{row.text}" ({row.file}:{row.line})'
        for row in found[:MOST_SHOWN].itertuples()
    ]
    heading = f"Listed names that an utterance leaves unlabelled: {len(found):,}. --json has all."
    return found, ["\n".join([heading, *lines])] if lines else []


def _slots_of_lists(labelled: Sequence[Example], lexicon: Lexicon) -> dict[str, str]:
    """For each list that has labelled slots, the one with the most values."""
    counts = Counter(slot.name for example in labelled for slot in example.slots)
    slots = lexicon.lists_of_slots(sorted(counts, key=lambda slot: (counts[slot], slot)))
    return {name: slot for slot, names in slots.items() for name in names}


@connected
def evaluate(
    warehouse: Database,
    test: inputs.Test = None,
    folds: int = FOLDS,
    kinds: str | Sequence[str] = COMPARED_KINDS,
    slots: str | Sequence[str] = (),
    encoder: str | None = None,
) -> Record:
    kinds, slots = inputs.chosen_kinds(kinds, KINDS), inputs.distinct(slots)
    examples = tagged_examples(load_examples(warehouse))
    known = slot_names_of(examples)
    if unknown := sorted(set(slots) - set(known)):
        raise ClicklexError(
            f"There is no slot named {unknown[0]!r}. The slots are: {', '.join(known)}."
        )
    with inputs.as_file(test) as file:
        tested, notes = _test_examples(file, known) if file else (None, [])
    evaluation = evaluate_taggers(
        splits(warehouse, examples, tested, inputs.checked_folds(folds)),
        kinds,
        inputs.open_encoder(encoder),
        warehouse.on_step,
    )

    scores, gains = [], []
    for kind in kinds:
        systems = [system for system in evaluation.predictions if system.kind == kind]
        for place, scope in _scopes(evaluation, slots):
            row = {"kind": _title(kind, encoder), **place}
            scores += [
                {**row, "lists": each.lists, "f1": evaluation.f1(each, scope)} for each in systems
            ]
            gains += [
                row | each for each in gain_rows(systems, partial(evaluation.gain, scope=scope))
            ]
    return {
        "tested_on": inputs.name_of(test, f"{folds} folds"),
        "utterances": evaluation.utterance_count,
        "scores": pd.DataFrame(scores),
        "gains": pd.DataFrame(gains),
        "notes": notes + notes_on_lists(evaluation.predictions),
    }


def _title(kind: str, encoder: str | None) -> str:
    return f"{kind} + encoder" if encoder and KINDS[kind].is_semi_markov else kind


def _test_examples(path: Path, known: Sequence[str]) -> tuple[list[Example], list[str]]:
    examples = tagged_examples(read_examples(path))
    slots = {slot.name for example in examples for slot in example.slots}
    if slots.isdisjoint(known):
        raise FileError(path, f"marks none of the warehouse's slots ({', '.join(known)})")
    unknown = ", ".join(sorted(slots.difference(known)))
    note = f"These slots are not in the warehouse, so they count as missed: {unknown}"
    return examples, [note] if unknown else []


def _scopes(evaluation: Evaluation, slots: Sequence[str]) -> list[tuple[Record, Scope]]:
    """All slots together if there are several, then each: every value, and the unseen ones."""
    names = sorted(set(slots) or {value.slot.name for value in evaluation.truth})
    groups = [("(all)", slots), *((name, [name]) for name in names)]
    return [
        ({"slot": label, "values": "unseen" if only_unseen else "all", "count": count}, scope)
        for label, slot_names in groups[len(names) == 1 :]
        for only_unseen in (False, True)
        if (count := len((scope := Scope(slot_names, only_unseen)).of(evaluation.truth)))
    ]
