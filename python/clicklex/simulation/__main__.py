"""The command line: `python -m clicklex.simulation`."""

from pathlib import Path

import click

from clicklex.simulation import write_sample

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def main() -> None:
    """Write simulated data."""


@main.command()
@click.argument("folder", type=FOLDER)
def sample(folder: Path) -> None:
    """Write the sample's clicks, lists and utterances to FOLDER."""
    write_sample(folder)


if __name__ == "__main__":
    main()
