"""`clicklex train`."""

from importlib import import_module
from pathlib import Path

import click

from clicklex.cli import options
from clicklex.cli.lazy_group import LazyGroup, runs_a_part
from clicklex.cli.terminal import say, show
from clicklex.warehouse.database import Record

PARTS = ["combiner", "domains", "lists", "tagger", "translator"]


@click.group(
    "train",
    cls=LazyGroup,
    modules={name: f"train_{name}" for name in PARTS},
    invoke_without_command=True,
    no_args_is_help=True,
    subcommand_metavar="[PART [OPTIONS]]",
)
@click.option("--model", type=click.Path(file_okay=False, path_type=Path), help="The model folder.")
@options.encoder_option
@options.json_option
@options.warehouse_option
@click.pass_context
def command(
    context: click.Context, model: Path | None, encoder: str | None, as_json: bool, db: Path
) -> None:
    """Train every model that the warehouse has data for, or only the named part."""
    if runs_a_part(context):
        return
    if not model:
        raise click.UsageError("Name the model folder with --model.")
    with options.opened(db, "Training") as warehouse:
        result = warehouse.train(model, encoder=encoder)
    show(result, as_json, _print_parts)


def _print_parts(result: Record) -> None:
    for name, part in result["trained"].items():
        say(name)
        show(part, False, import_module(f"clicklex.cli.train_{name}").print_result)
        say()
