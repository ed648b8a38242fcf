"""`clicklex train domains`."""

from pathlib import Path
from typing import Any

import click

from clicklex.cli import options
from clicklex.cli.terminal import print_frame, say, show
from clicklex.domains import KINDS
from clicklex.warehouse.database import Record

MOST_CONFLICTS = 10
SOURCES = ("utterances", "queries", "titles")


@click.command("domains")
@options.model_option
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    help="A linear model, or the paper's boosted stumps.  [default: the better on held-out data]",
)
@options.encoder_option
@click.option(
    "--click-features/--no-click-features",
    default=None,
    help="Look utterances, and their translations, up in the log.  "
    "[default: if that helps on held-out data]",
)
@options.parser_option
@click.option(
    "--categories/--no-categories",
    default=None,
    help="Also learn the categories of logged queries and of the catalogue's titles.  "
    "[default: unless the utterances' labels are of another kind]",
)
@options.json_option
@options.warehouse_option
def command(as_json: bool, db: Path, **chosen: Any) -> None:
    """Train a classifier that gives each utterance a domain, or intent, and a confidence."""
    with options.opened(db, "Training") as warehouse:
        result = warehouse.train_domains(**chosen)
    show(result, as_json, print_result)


def print_result(result: Record) -> None:
    if len(trials := result["trials"]):
        print_frame([name.replace("_", " ") for name in trials.columns], trials)
    if len(conflicts := result["conflicts"]):
        say(f"{len(conflicts):,} text(s) have more than one domain. --json lists them all.")
        shown = conflicts.head(MOST_CONFLICTS)
        print_frame(shown.columns, shown.assign(domains=shown["domains"].str.join(", ")))
    sources = [f"{result[name]:,} {name}" for name in SOURCES if result[name]]
    say(
        "Saved to {model}: {kind}, for {domain_count:,} domains, "
        "from {} and {list_count:,} list(s).".format(", ".join(sources), **result)
    )
