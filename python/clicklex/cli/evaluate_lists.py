"""`clicklex evaluate lists`."""

from pathlib import Path
from typing import Any

import click

from clicklex.cli import options
from clicklex.cli.terminal import print_frame, say, show
from clicklex.warehouse.database import Record

FIGURES = ["threshold", "precision", "recall", "f1"]


@click.command("lists")
@click.option(
    "--test",
    type=click.Path(path_type=Path),
    help="Tagged utterances to measure on. Thresholds still come from the warehouse's own.",
)
@options.slot_option
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The chart: PNG, SVG or PDF.  [default: beside the warehouse, NAME-lists.png]",
)
@options.json_option
@options.warehouse_option
def command(out: Path | None, as_json: bool, db: Path, **chosen: Any) -> None:
    """Measure how well each score finds labelled names by lookup, and recommend a threshold."""
    with options.opened(db, "Evaluating") as warehouse:
        result = warehouse.evaluate_lists(out=out or db.with_name(f"{db.stem}-lists.png"), **chosen)
    show(result, as_json, _print_result)


def _print_result(result: Record) -> None:
    for each in result["lists"].itertuples():
        scores, thresholds = (
            table[table["list_name"] == each.list_name]
            for table in (result["scores"], result["thresholds"])
        )
        say(each.title)
        print_frame(
            ["score", "threshold", "precision", "recall", "F1"], scores[["score_name", *FIGURES]]
        )
        say()
        print_frame(["in_use from", "precision", "recall", "F1"], thresholds[FIGURES])
        say(f"Recommended threshold for the weight in use ({each.source}): {each.threshold:.12g}")
        say()
