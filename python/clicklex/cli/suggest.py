"""`clicklex suggest`."""

from pathlib import Path

import click

from clicklex.cli.options import limit_option, warehouse_option
from clicklex.cli.summary import tell_if_sample
from clicklex.cli.terminal import print_table, tell
from clicklex.warehouse.connection import open_warehouse


@click.command("suggest")
@click.argument("list_name", metavar="LIST")
@limit_option(25, "How many to show.")
@warehouse_option
def command(list_name: str, limit: int, db: Path) -> None:
    """Show queries that behave like members of a list and are not on it."""
    with open_warehouse(db) as warehouse:
        list_name = warehouse.list_named(list_name)
        tell_if_sample(warehouse)
        rows = warehouse.records(
            """
            select phrase, weight, clicks from list_suggestions where list_name = $name
            order by weight desc, clicks desc, phrase limit $limit
            """,
            name=list_name,
            limit=limit,
        )
    if not rows:
        tell(f"No query with enough clicks behaves like a member of {list_name} and is not on it.")
        return
    print_table(list(rows[0]), [list(row.values()) for row in rows])
    tell("To take one, or to stop seeing it, give it a weight in a file for `build --overrides`.")
