"""`clicklex train translator`."""

from pathlib import Path

import click

from clicklex.cli.options import encoder_option, model_option, open_encoder, warehouse_option
from clicklex.cli.summary import tell_if_sample
from clicklex.cli.terminal import print_table, progress, tell
from clicklex.model.folder import check_writable, write_parts
from clicklex.warehouse.connection import open_warehouse


@click.command("translator")
@model_option
@encoder_option
@warehouse_option
def command(model: Path, encoder: str | None, db: Path) -> None:
    """Learn to turn an utterance into a search query.

    It learns from the pairs mined from the log and from `clicklex build --pairs`. The phrase table
    goes to `learned.phrase_table`.
    """
    from clicklex.translation.tables import notes_on_pairs
    from clicklex.translation.training import enough_material, train
    from clicklex.translation.translator import PART
    from clicklex.warehouse.tables import write_learned

    check_writable(model)
    with open_warehouse(db, write=True) as warehouse, progress("Training") as report:
        material = enough_material(warehouse)
        for note in notes_on_pairs(warehouse):
            tell(note)
        translator, phrase_table, tuning = train(material, open_encoder(encoder), report)
        # The warehouse changes only if all goes well, the writing of the model folder included.
        warehouse.connection.begin()
        write_learned(warehouse, {"phrase_table": phrase_table.to_pandas()})
        write_parts(model, {PART: translator.to_part()})
        warehouse.connection.commit()
        tell_if_sample(warehouse)

    print_table(
        ["pairs", "phrase pairs", "tuned on", "untuned score", "tuned score"],
        [(len(material.pairs), len(phrase_table), *tuning[1:])],
    )
    tuned_on = "your tuning pairs" if len(material.tuning_pairs) else "held-out pairs"
    tell(f"The scores are on {tuned_on}. `clicklex evaluate translator` is a fairer test.")
