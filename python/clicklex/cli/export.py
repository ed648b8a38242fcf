"""`clicklex export`."""

import sys
from pathlib import Path

import click

from clicklex.cli.options import warehouse_option
from clicklex.cli.summary import tell_if_sample
from clicklex.cli.terminal import tell
from clicklex.exports import Export, export_list, export_rewrites
from clicklex.exports.writers import TARGETS
from clicklex.warehouse.connection import open_warehouse

SYNONYMS = "synonyms"


@click.command("export")
@click.argument("list_name", metavar="[LIST]", required=False)
@click.option(
    "--to",
    type=click.Choice([*TARGETS, SYNONYMS], case_sensitive=False),
    required=True,
    help="The format. `synonyms` takes no LIST: it holds the rewrites mined from the log.",
)
@click.option(
    "--min-weight",
    type=float,
    metavar="W",
    help="The least weight to keep, from 0 to 1.  [default: the recommended threshold, or 0.5]",
)
@click.option("--name", help="The entity's name in the other system.  [default: the list's]")
@click.option(
    "--limit",
    "-n",
    type=int,
    help="Keep only this many of the best.  [default: all, or 1200 for google-speech]",
)
@click.option("--forms", is_flag=True, help="Add the ways people say a phrase: rocky 2, rocky two.")
@click.option("--exclusive", is_flag=True, help="Leave out phrases that another list weighs more.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    default="-",
    help="The file to write.  [default: standard output]",
)
@warehouse_option
def command(
    list_name: str | None,
    to: str,
    min_weight: float | None,
    name: str | None,
    limit: int | None,
    forms: bool,
    exclusive: bool,
    out: str,
    db: Path,
) -> None:
    """Write a list's best phrases, or mined rewrites, for another system."""
    if to == SYNONYMS and (list_name or name or forms or exclusive):
        raise click.UsageError("Rewrites take no LIST, --name, --forms or --exclusive.")
    if to != SYNONYMS and list_name is None:
        raise click.UsageError(f"Name the list: clicklex export LIST --to {to}")
    if to == "parquet" and out == "-" and sys.stdout.isatty():
        raise click.UsageError("Parquet is not for a terminal. Name a file with --out.")

    with open_warehouse(db) as warehouse:
        if list_name is None or to == SYNONYMS:
            export = export_rewrites(warehouse, min_weight=min_weight, limit=limit)
        else:
            export = export_list(
                warehouse,
                list_name,
                to,
                name=name,
                min_weight=min_weight,
                limit=limit,
                forms=forms,
                exclusive=exclusive,
            )
        tell_if_sample(warehouse)

    if out == "-":
        click.echo(export.content, nl=False)
    else:
        export.save(out)
    _tell_outcome(export, "rewrites" if to == SYNONYMS else "phrases", out)


def _tell_outcome(export: Export, unit: str, out: str) -> None:
    total = export.kept + sum(each.total for each in export.left_out)
    tell(f"Wrote {export.kept:,} of {total:,} {unit}" + ("." if out == "-" else f" to {out}."))
    for each in export.left_out:
        tell(f"Left out {each}")
    for note in export.notes:
        tell(note)
