"""`clicklex train tagger`."""

from pathlib import Path
from typing import Any

import click

from clicklex.cli import options
from clicklex.cli.terminal import print_frame, say, show
from clicklex.tagging.kinds import DEFAULT_KIND, KINDS
from clicklex.warehouse.database import Record


@click.command("tagger")
@options.model_option
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    default=DEFAULT_KIND,
    show_default=True,
    help="The model. Those named paper- have only the paper's features.",
)
@click.option(
    "--with-clicks/--without-clicks",
    default=None,
    help="Learn from the log too. By default it does, unless that does harm on your utterances.",
)
@options.encoder_option
@options.json_option
@options.warehouse_option
def command(as_json: bool, db: Path, **chosen: Any) -> None:
    """Train a tagger that finds slot values, such as names, with the help of the lists."""
    with options.opened(db, "Training") as warehouse:
        result = warehouse.train_tagger(**chosen)
    show(result, as_json, print_result)


def print_result(result: Record) -> None:
    print_frame(["slot", "values"], result["slots"])
    source = f"{result['utterances']:,} utterances" if result["utterances"] else "the log"
    say("Saved to {model}: {kind}, from {} and {list_count:,} list(s).".format(source, **result))
    if result["from_clicks"]:
        line = "From the log: {queries:,} queries, {titles:,} pieces of titles and {names:,} names."
        say(line.format(**result["from_clicks"]))
