"""`clicklex evaluate tagger`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

import click

from clicklex.cli.options import encoder_option, folds_option, test_option, warehouse_option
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
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(KINDS),
    multiple=True,
    default=["paper-crf", "paper-semi-crf", DEFAULT_KIND],
    show_default=True,
    help="A tagger to measure. Repeat it for more. CRFs take most of the time.",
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
    from clicklex.encoder import Encoder
    from clicklex.evaluation.examples import load_examples
    from clicklex.evaluation.splits import splits
    from clicklex.tagging.evaluation import evaluate_taggers
    from clicklex.tagging.training import slot_names_of, tagged_examples

    kinds = tuple(dict.fromkeys(kinds))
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
                Encoder.open(encoder) if encoder else None,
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
    if len(evaluation.predictions) == len(kinds):
        tell("There are no lists to compare. Add some with `clicklex build --lists`.")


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

    systems = [system for system in evaluation.predictions if system.kind == kind]
    pairs = list(combinations(systems, 2))
    names = sorted(set(slots) or {value.slot.name for value in evaluation.truth})
    groups = [("(all)", slots), *((name, [name]) for name in names)]
    scopes = [
        (label, Scope(slot_names, only_unseen))
        for label, slot_names in groups[len(names) == 1 :]
        for only_unseen in (False, True)
    ]
    print_table(
        [
            *("slot", "values", "count"),
            *(system.lists for system in systems),
            *(f"{after.lists} - {before.lists}" for before, after in pairs),
        ],
        [
            [
                *(("", "unseen") if scope.only_unseen else (label, "all")),
                count,
                *(f"{100 * evaluation.f1(system, scope):6.2f}" for system in systems),
                *(evaluation.gain(before, after, scope).in_points() for before, after in pairs),
            ]
            for label, scope in scopes
            if (count := len(scope.of(evaluation.truth)))
        ],
    )
