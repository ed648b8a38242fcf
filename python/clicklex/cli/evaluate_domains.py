"""`clicklex evaluate domains`."""

from __future__ import annotations

from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

import click

from clicklex.cli.options import encoder_option, folds_option, test_option, warehouse_option
from clicklex.cli.summary import tell_if_sample
from clicklex.cli.terminal import print_table, progress, say, tell
from clicklex.domains import KINDS
from clicklex.errors import FileError
from clicklex.warehouse.connection import open_warehouse

if TYPE_CHECKING:
    from clicklex.domains.evaluation import Evaluation
    from clicklex.evaluation.examples import Example


@click.command("domains")
@test_option
@folds_option
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(KINDS),
    multiple=True,
    default=KINDS,
    show_default=True,
    help="A classifier to measure: the linear model, or the paper's boosted stumps.",
)
@encoder_option
@warehouse_option
def command(
    test: Path | None, folds: int, kinds: tuple[str, ...], encoder: str | None, db: Path
) -> None:
    """Measure domain classifiers with no list, with unweighted lists and with weighted ones."""
    from clicklex.domains.evaluation import evaluate_classifiers
    from clicklex.domains.training import with_domains
    from clicklex.encoder import Encoder
    from clicklex.evaluation.examples import load_examples
    from clicklex.evaluation.splits import splits

    kinds = tuple(dict.fromkeys(kinds))
    with open_warehouse(db) as warehouse:
        examples = with_domains(load_examples(warehouse))
        test_examples = _test_examples(test, examples) if test else None
        tell_if_sample(warehouse)
        with progress("Evaluating") as report:
            evaluation = evaluate_classifiers(
                splits(warehouse, examples, test_examples, folds),
                kinds,
                Encoder.open(encoder) if encoder else None,
                report,
            )

    say(
        f"F1 in percent on {len(evaluation.truth):,} utterances ({test or f'{folds} folds'}). "
        "Over all domains it is the accuracy. Gains have 95% intervals."
    )
    for kind in kinds:
        say()
        say(f"{kind} + encoder" if encoder else kind)
        _print_results(evaluation, kind)
    if len(evaluation.predictions) == len(kinds):
        tell("There are no lists to compare. Add some with `clicklex build --lists`.")


def _test_examples(path: Path, training: list[Example]) -> list[Example]:
    from clicklex.domains.training import domains_of
    from clicklex.evaluation.examples import read_examples

    examples = [example for example in read_examples(path) if example.domain]
    if not examples:
        raise FileError(path, "labels no domains or intents")
    domains = set(domains_of(examples))
    unknown = sorted(domains.difference(domains_of(training)))
    if len(unknown) == len(domains):
        raise FileError(
            path, f"has none of the warehouse's domains, only {', '.join(unknown[:20])}"
        )
    if unknown:
        tell(f"Not in the warehouse, so always counted wrong: {', '.join(unknown[:20])}")
    seen = {example.tokens.normalized for example in training}
    if repeats := sum(example.tokens.normalized in seen for example in examples):
        tell(f"{repeats:,} of {len(examples):,} test utterances are also among those trained on.")
    return examples


def _print_results(evaluation: Evaluation, kind: str) -> None:
    systems = [system for system in evaluation.predictions if system.kind == kind]
    pairs = list(combinations(systems, 2))

    def figures(domain: str | None) -> list[str]:
        gains = [evaluation.gain(before, after, domain) for before, after in pairs]
        return [
            *(f"{100 * evaluation.f1(system, domain):6.2f}" for system in systems),
            *(gain.in_points() for gain in gains),
        ]

    means = [f"{100 * evaluation.macro_f1(system):6.2f}" for system in systems]
    print_table(
        [
            "domain",
            "utterances",
            *(system.lists for system in systems),
            *(f"{after.lists} - {before.lists}" for before, after in pairs),
        ],
        [
            ("(all)", len(evaluation.truth), *figures(None)),
            ("(mean of domains)", None, *means, *[None] * len(pairs)),
            *(
                (domain, size, *figures(domain))
                for domain, size in evaluation.domain_sizes().items()
            ),
        ],
    )
