"""`clicklex train lists`."""

from pathlib import Path

import click

from clicklex.cli.options import model_option, warehouse_option
from clicklex.cli.terminal import print_table, tell
from clicklex.errors import FileError
from clicklex.model.folder import part_names, read_part
from clicklex.warehouse.connection import open_warehouse


@click.command("lists")
@model_option
@warehouse_option
def command(model: Path, db: Path) -> None:
    """Give a trained model the warehouse's current lists and weights, without retraining it."""
    from clicklex.lexicon.lexicon import PART, Lexicon
    from clicklex.lexicon.storage import write_with_lists
    from clicklex.lexicon.tables import load_lexicon

    if PART not in part_names(model):
        raise FileError(model, "holds no model that uses lists. Train a tagger or domains first.")
    with open_warehouse(db) as warehouse:
        lexicon = load_lexicon(warehouse, for_training=False)
    if not lexicon.list_names:
        raise FileError(db, "holds no lists. Add some with `clicklex build --lists`.")
    before = Lexicon.from_part(read_part(model, PART)).sizes()
    write_with_lists(model, lexicon, {})

    after = lexicon.sizes()
    print_table(
        ["list", "forms before", "forms now"],
        [(name, before.get(name), after.get(name)) for name in sorted(before | after)],
    )
    if added := sorted(after.keys() - before.keys()):
        tell(f"A model ignores lists that it was not trained with: {', '.join(added)}")
