"""`clicklex show`."""

from pathlib import Path

import click

from clicklex.cli.options import limit_option, warehouse_option
from clicklex.cli.summary import tell_if_sample
from clicklex.cli.terminal import print_table
from clicklex.warehouse.connection import open_warehouse

COLUMNS = ["rank", "phrase", "weight", "clicks", "status", "diff_ratio"]


@click.command("show")
@click.argument("list_name", metavar="LIST")
@limit_option(15, "How many phrases to show from each end.")
@warehouse_option
def command(list_name: str, limit: int, db: Path) -> None:
    """Show a list's highest and lowest weights."""
    with open_warehouse(db) as warehouse:
        rows = warehouse.records(
            """
            select
                row_number() over (order by used.weight desc, clicks desc, phrase) as rank,
                phrase, used.weight, clicks, status, diff_ratio, source
            from phrase_weights as used left join phrase_scores using (list_name, phrase)
            where list_name = $name
            qualify rank <= $limit or rank > count(*) over () - $limit
            order by rank
            """,
            name=warehouse.list_named(list_name),
            limit=limit,
        )
        tell_if_sample(warehouse)

    columns = COLUMNS + (["source"] if any(row["source"] != "weight" for row in rows) else [])
    lines = [[row[column] for column in columns] for row in rows]
    if rows[-1]["rank"] > len(rows):
        lines.insert(limit, ["..." if column == "phrase" else "" for column in columns])
    print_table(columns, lines)
