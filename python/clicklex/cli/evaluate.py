"""`clicklex evaluate`."""

from pathlib import Path

import click

import clicklex
from clicklex.cli import options
from clicklex.cli.lazy_group import LazyGroup, runs_a_part
from clicklex.cli.terminal import print_frame, say, show
from clicklex.warehouse.database import Record

MOST_ERRORS = 10
TOTALS = {
    "accuracy": "domain accuracy",
    "macro_f1": "mean F1 of domains",
    "slot_f1": "slot F1",
    "role_accuracy": "roles right",
    "entry_accuracy": "entries right",
    "whole_frames": "whole frames right",
    "token_f1": "token F1",
    "exact_match": "queries exactly right",
}


@click.group(
    "evaluate",
    cls=LazyGroup,
    modules={name: f"evaluate_{name}" for name in ["lists", "tagger", "domains", "translator"]},
    invoke_without_command=True,
    no_args_is_help=True,
    subcommand_metavar="[PART [OPTIONS]]",
)
@click.option("--model", type=click.Path(file_okay=False, path_type=Path), help="The model folder.")
@click.option("--test", type=click.Path(path_type=Path), help="Labelled utterances, or pairs.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The confusion matrix: PNG, SVG or PDF.  [default: beside the folder, NAME-confusion.png]",
)
@options.json_option
@click.pass_context
def command(
    context: click.Context, model: Path | None, test: Path | None, out: Path | None, as_json: bool
) -> None:
    """Measure a saved model on a test file, or compare ways to train the named part."""
    if runs_a_part(context):
        return
    if not (model and test):
        raise click.UsageError("Name the model folder with --model, and a file with --test.")
    beside = Path(f"{model.resolve()}-confusion.png")
    show(clicklex.evaluate(model, test, out or beside), as_json, _print_result)


def _print_result(result: Record) -> None:
    for name in ("domains", "slots"):
        if name in result:
            print_frame(result[name].columns, result[name])
            say()
    if "thresholds" in result:
        print_frame(
            ["confidence from", "answered", "accuracy", "errors stopped"], result["thresholds"]
        )
        say()
    if len(errors := result["errors"]):
        worst = errors.head(MOST_ERRORS).map(_as_cell).dropna(axis=1, how="all")
        say(f"The worst {len(worst)} of {len(errors):,} errors:")
        print_frame(worst.columns, worst)
        say()
    totals = [f"{title} {result[name]:.3f}" for name, title in TOTALS.items() if name in result]
    say(f"On {result['utterances']:,} utterances: {', '.join(totals)}.")
    if threshold := result.get("threshold"):
        say(f"Fall back when the confidence is below {threshold:.6g}, or domain is null.")
    elif "threshold" in result:
        say("No threshold stops more wrong answers than right ones. Fall back if domain is null.")


def _as_cell(value: object) -> object:
    return "; ".join(value) or None if isinstance(value, list) else value
