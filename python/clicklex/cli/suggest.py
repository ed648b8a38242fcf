"""`clicklex suggest`."""

from pathlib import Path

import click

from clicklex.cli.options import json_option, limit_option, opened, warehouse_option
from clicklex.cli.terminal import print_records, show, tell
from clicklex.warehouse import listings
from clicklex.warehouse.database import as_records


@click.command("suggest")
@click.argument("list_name", metavar="LIST")
@limit_option(25, "How many to show.")
@json_option
@warehouse_option
def command(list_name: str, limit: int, as_json: bool, db: Path) -> None:
    """Show names that behave like members of a list and are not on it."""
    with opened(db) as warehouse:
        rows = as_records(listings.suggestions(warehouse, list_name, limit))
    show(rows, as_json, print_records)
    tell(
        "To accept or refuse one, give it a weight in a file for `build --overrides`."
        if rows
        else f"No name behaves like a member of {list_name} and is not on it."
    )
