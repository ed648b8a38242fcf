"""`clicklex evaluate tagger`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from clicklex.cli.comparison import Columns, kinds_option, tell_if_no_lists
from clicklex.cli.options import (
    encoder_option,
    folds_option,
    open_encoder,
    test_option,
    warehouse_option,
)
from clicklex.cli.summary import tell_if_sample
from clicklex.cli.terminal import print_table, progress, say, tell
from clicklex.errors import ClicklexError, FileError
from clicklex.tagging.kinds import DEFAULT_KIND, KINDS
from clicklex.warehouse.connection import open_warehouse

if TYPE_CHECKING:
    from clicklex.evaluation.examples import Example
    from clicklex.tagging.evaluation import Evaluation


@click.command("tagger")
@test_option
@folds_option
@kinds_option(
    KINDS,
    ["paper-crf", "paper-semi-crf", DEFAULT_KIND],
    "A tagger to measure. Repeat it for more. CRFs take most of the time.",
)
@click.option(
    "--slot",
    "slots",
    multiple=True,
    metavar="NAME",
    help="Count only this slot, as the paper counts only names. Repeat it for more.",
)
@encoder_option
@warehouse_option
def command(
    test: Path | None,
    folds: int,
    kinds: tuple[str, ...],
    slots: tuple[str, ...],
    encoder: str | None,
    db: Path,
) -> None:
    """Measure slot taggers with no list, with unweighted lists and with weighted ones."""
    from clicklex.evaluation.examples import load_examples
    from clicklex.evaluation.splits import splits
    from clicklex.tagging.evaluation import evaluate_taggers
    from clicklex.tagging.training import slot_names_of, tagged_examples

    with open_warehouse(db) as warehouse:
        examples = tagged_examples(load_examples(warehouse))
        known_slots = slot_names_of(examples)
        if unknown := sorted(set(slots) - set(known_slots)):
            raise ClicklexError(
                f"There is no slot named {unknown[0]!r}. The slots are: {', '.join(known_slots)}."
            )
        test_examples = _test_examples(test, known_slots) if test else None
        tell_if_sample(warehouse)
        with progress("Evaluating") as report:
            evaluation = evaluate_taggers(
                splits(warehouse, examples, test_examples, folds),
                kinds,
                open_encoder(encoder),
                report,
            )

    say(
        f"Entity F1 in percent on {evaluation.utterance_count:,} utterances "
        f"({test or f'{folds} folds'}). Gains have 95% intervals."
    )
    say("A value is unseen if no slot in training has the same words.")
    for kind in kinds:
        say()
        say(f"{kind} + encoder" if encoder and KINDS[kind].is_semi_markov else kind)
        _print_results(evaluation, kind, slots)
    tell_if_no_lists(evaluation.predictions)


def _test_examples(path: Path, known_slots: Sequence[str]) -> list[Example]:
    from clicklex.evaluation.examples import read_examples
    from clicklex.tagging.training import tagged_examples

    examples = tagged_examples(read_examples(path))
    slots = {slot.name for example in examples for slot in example.slots}
    if slots.isdisjoint(known_slots):
        raise FileError(path, f"marks none of the warehouse's slots ({', '.join(known_slots)})")
    if unknown := sorted(slots.difference(known_slots)):
        tell(f"These slots are not in the warehouse, so they count as missed: {', '.join(unknown)}")
    return examples


def _print_results(evaluation: Evaluation, kind: str, slots: Sequence[str]) -> None:
    from clicklex.tagging.evaluation import Scope

    columns = Columns([system for system in evaluation.predictions if system.kind == kind])
    names = sorted(set(slots) or {value.slot.name for value in evaluation.truth})
    groups = [("(all)", slots), *((name, [name]) for name in names)]
    scopes = [
        (label, Scope(slot_names, only_unseen))
        for label, slot_names in groups[len(names) == 1 :]
        for only_unseen in (False, True)
    ]
    print_table(
        ["slot", "values", "count", *columns.header],
        [
            [
                *(("", "unseen") if scope.only_unseen else (label, "all")),
                count,
                *columns.cells(
                    partial(evaluation.f1, scope=scope), partial(evaluation.gain, scope=scope)
                ),
            ]
            for label, scope in scopes
            if (count := len(scope.of(evaluation.truth)))
        ],
    )
