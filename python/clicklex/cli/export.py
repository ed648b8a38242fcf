"""`clicklex export`."""

import sys
from pathlib import Path
from typing import Any

import click

from clicklex.cli.options import json_option, opened, warehouse_option
from clicklex.cli.terminal import print_json, tell
from clicklex.exports import SYNONYMS, Export
from clicklex.exports.writers import TARGETS


@click.command("export")
@click.argument("list_name", metavar="[LIST]", required=False)
@click.option(
    "--to",
    type=click.Choice([*TARGETS, SYNONYMS], case_sensitive=False),
    required=True,
    help="The format. `synonyms` takes no LIST: it holds the aliases and the mined rewrites.",
)
@click.option(
    "--min-weight",
    type=float,
    metavar="W",
    help="The lowest weight to keep, from 0 to 1.  [default: the recommended threshold, or 0.5]",
)
@click.option("--name", help="The entity's name in the other system.  [default: the list's]")
@click.option(
    "--limit",
    "-n",
    type=int,
    help="Keep only this many, the most clicked first.  [default: all, or 1000 for google-speech]",
)
@click.option("--forms", is_flag=True, help="Add the ways people say a phrase: rocky 2, rocky two.")
@click.option("--exclusive", is_flag=True, help="Leave out phrases that another list weighs more.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    default="-",
    help="The file to write.  [default: standard output]",
)
@json_option
@warehouse_option
def command(
    list_name: str | None, to: str, out: str, as_json: bool, db: Path, **options: Any
) -> None:
    """Write a list's best phrases, or mined rewrites, for another system."""
    if to == SYNONYMS and (list_name or any(map(options.get, ["name", "forms", "exclusive"]))):
        raise click.UsageError("Rewrites take no LIST, --name, --forms or --exclusive.")
    if to != SYNONYMS and list_name is None:
        raise click.UsageError(f"Name the list: clicklex export LIST --to {to}")
    if to == "parquet" and out == "-" and sys.stdout.isatty():
        raise click.UsageError("Parquet is not for a terminal. Name a file with --out.")
    if to == "parquet" and out == "-" and as_json:
        raise click.UsageError("JSON cannot hold Parquet. Name a file with --out.")

    file = None if out == "-" else out
    given = {
        name: value for name, value in options.items() if value is not None and value is not False
    }
    with opened(db) as warehouse:
        export = warehouse.export(list_name, to=to, out=file, **given)

    if as_json:
        print_json(_as_json(export, file))
    elif not file:
        click.echo(export.content, nl=False)
    _tell_outcome(export, "rewrites" if to == SYNONYMS else "phrases", out)


def _as_json(export: Export, file: str | None) -> dict[str, object]:
    return {
        "out": file,
        "content": None if file else export.content.decode(),
        "kept": export.kept,
        "left_out": [each._asdict() for each in export.left_out],
        "notes": export.notes,
    }


def _tell_outcome(export: Export, unit: str, out: str) -> None:
    total = export.kept + sum(each.total for each in export.left_out)
    tell(f"Wrote {export.kept:,} of {total:,} {unit}" + ("." if out == "-" else f" to {out}."))
    for each in export.left_out:
        tell(f"Left out {each}")
    for note in export.notes:
        tell(note)
