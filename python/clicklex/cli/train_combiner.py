"""`clicklex train combiner`."""

from pathlib import Path

import click

from clicklex.cli import options
from clicklex.cli.terminal import print_frame, show
from clicklex.warehouse.database import Record

HEADER = ["list", "slots", "phrases", "rounds", "F1 of weight", "F1 now", "threshold"]


@click.command("combiner")
@click.option(
    "--model",
    type=click.Path(file_okay=False, path_type=Path),
    help="A model folder. The command says which of its parts need training again.",
)
@options.slot_option
@options.json_option
@options.warehouse_option
def command(model: Path | None, slots: dict[str, list[str]], as_json: bool, db: Path) -> None:
    """Learn list weights from tagged utterances.

    Every phrase of a list that has a slot gets a new weight. SQL, exports and models use it from
    now on, also after a build, until `clicklex drop combiner`.
    """
    with options.opened(db, "Training") as warehouse:
        result = warehouse.train_combiner(model, slots=slots)
    show(result, as_json, print_result)


def print_result(result: Record) -> None:
    lists = result["lists"]
    print_frame(HEADER, lists.assign(slots=lists["slots"].map(", ".join)))
