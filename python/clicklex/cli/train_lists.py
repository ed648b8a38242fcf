"""`clicklex train lists`."""

from pathlib import Path

import click

from clicklex.cli import options
from clicklex.cli.terminal import print_frame, show
from clicklex.warehouse.database import Record


@click.command("lists")
@options.model_option
@options.json_option
@options.warehouse_option
def command(model: Path, as_json: bool, db: Path) -> None:
    """Update a trained model's lists and weights from the warehouse, without retraining."""
    with options.opened(db) as warehouse:
        result = warehouse.train_lists(model)
    show(result, as_json, print_result)


def print_result(result: Record) -> None:
    print_frame(["list", "forms before", "forms now"], result["lists"])
