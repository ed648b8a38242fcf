"""`clicklex report`."""

from pathlib import Path

import click

from clicklex.cli.options import warehouse_option
from clicklex.cli.summary import tell_if_sample
from clicklex.cli.terminal import tell
from clicklex.errors import FileError
from clicklex.files import write_output
from clicklex.warehouse.connection import open_warehouse
from clicklex.warehouse.tables import input_files


@click.command("report")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="The HTML file.  [default: beside the warehouse, NAME-report.html]",
)
@click.option(
    "--max-phrases",
    type=click.IntRange(min=1, max=2_000_000),
    default=300_000,
    show_default=True,
    help="The most phrases in its tables, over all lists. Counts and charts cover every phrase.",
)
@warehouse_option
def command(out: str | None, max_phrases: int, db: Path) -> None:
    """Write one HTML file in which to review the lists, choose a threshold and mark phrases."""
    from clicklex.report.contents import parts, select_contents
    from clicklex.report.document import html_document

    out = out or str(db.with_name(f"{db.stem}-report.html"))
    with open_warehouse(db) as warehouse:
        index = select_contents(warehouse, max_phrases)
        if not index["lists"] and not index["hasPairs"]:
            raise FileError(db, "has no lists to report on. Add some: clicklex build --lists FILE")
        tell_if_sample(warehouse)
        document = html_document(parts(warehouse, index))
        inputs = input_files(warehouse)
    if out == "-":
        click.echo(document, nl=False)
    else:
        write_output(out, document, inputs)

    tell(f"Wrote {out} ({len(document) / 1e6:.1f} MB).")
    if sum(each["phraseCount"] for each in index["lists"]) > max_phrases:
        tell(
            f"Its tables hold {max_phrases:,} of the phrases, the most clicked first."
            " --max-phrases makes room for more."
        )
