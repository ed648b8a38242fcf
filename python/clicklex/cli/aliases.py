"""`clicklex aliases`."""

from pathlib import Path

import click

from clicklex.cli.options import json_option, limit_option, opened, warehouse_option
from clicklex.cli.terminal import print_records, print_table, say, show, tell
from clicklex.report.explanation import ALIAS_KINDS
from clicklex.warehouse import aliases
from clicklex.warehouse.database import Record, as_records


@click.command("aliases")
@click.argument("list_name", metavar="LIST")
@click.argument("words", metavar="[PHRASE]", nargs=-1)
@limit_option(None, "How many to show.  [default: all]")
@json_option
@warehouse_option
def command(
    list_name: str, words: tuple[str, ...], limit: int | None, as_json: bool, db: Path
) -> None:
    """Show the other names of a list's entries, or of one."""
    typed = click.format_filename(" ".join(words)) or None
    with opened(db) as warehouse:
        rows = as_records(aliases.aliases(warehouse, list_name, typed, limit))
        private_count = 0 if typed else aliases.private_count(warehouse, list_name)
    show(rows, as_json, print_records)
    if private_count:
        tell(f"{private_count:,} more come from queries under min_shared_clicks, and stay private.")
    tell(
        "To refuse one, give it weight 0 in a file for `build --overrides`, in a column `alias`."
        if rows
        else f"No alias of {typed or list_name} was given or found."
    )


def print_alias(alias: Record) -> None:
    """Say why an alias counts for its entry."""
    say('"{alias}" is {0} {phrase}.'.format(ALIAS_KINDS[alias["kind"]], **alias))
    say("Queries that hold it: {query_count:,}, with {clicks:,} clicks.".format(**alias))
    if alias["rule"]:
        rows = [
            (f"its spelling ({alias['rule']})", alias["spelling_log_odds"]),
            ("its use in other items' titles", alias["title_log_odds"]),
            (f"its clicks, {alias['agreement']:.0%} on the entry's items", alias["click_log_odds"]),
        ]
        print_table(["evidence", "log-odds"], [*rows, ("total", sum(row[1] for row in rows))])
        say(f"That is a confidence of {alias['confidence']:.3f}.")
    say()
