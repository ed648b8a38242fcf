"""`clicklex evaluate translator`."""

from pathlib import Path
from typing import Any

import click

from clicklex.cli import options
from clicklex.cli.comparison import in_points
from clicklex.cli.terminal import print_frame, say, show
from clicklex.warehouse.database import Record


@click.command("translator")
@click.option(
    "--test",
    type=click.Path(path_type=Path),
    help="Pairs (`utterance, query`) to measure on, instead of cross-validating.",
)
@options.folds_option
@options.encoder_option
@options.json_option
@options.warehouse_option
def command(as_json: bool, db: Path, **chosen: Any) -> None:
    """Measure the translator, tuned and untuned, against dropping stop words."""
    with options.opened(db, "Evaluating") as warehouse:
        result = warehouse.evaluate_translator(**chosen)
    show(result, as_json, _print_result)


def _print_result(result: Record) -> None:
    say(
        "{pairs:,} pairs ({tested_on}). Gains are in points of F1, with 95% intervals.".format(
            **result
        )
    )
    gains = {row["over"]: in_points(row) for row in result["gains"].to_dict("records")}
    scores = result["scores"]
    print_frame(
        ["system", "token F1", "exact match", "in the log", "translator's gain"],
        scores.assign(gain=scores["system"].map(gains)),
    )
