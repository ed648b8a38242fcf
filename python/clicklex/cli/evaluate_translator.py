"""`clicklex evaluate translator`."""

from pathlib import Path

import click

from clicklex.cli.options import encoder_option, folds_option, open_encoder, warehouse_option
from clicklex.cli.summary import tell_if_sample
from clicklex.cli.terminal import print_table, progress, say, tell
from clicklex.warehouse.connection import open_warehouse


@click.command("translator")
@click.option(
    "--test",
    type=click.Path(path_type=Path),
    help="Pairs (`utterance, query`) to measure on, in place of folds of the warehouse's own.",
)
@folds_option
@encoder_option
@warehouse_option
def command(test: Path | None, folds: int, encoder: str | None, db: Path) -> None:
    """Measure the translator, tuned and untuned, beside dropping stop words."""
    from clicklex.translation import evaluation
    from clicklex.translation.tables import notes_on_pairs
    from clicklex.translation.training import enough_material

    test_pairs = evaluation.read_test_pairs(test) if test else None
    tested_on = str(test or f"{folds} folds")
    with open_warehouse(db, write=True) as warehouse, progress("Evaluating") as report:
        material = enough_material(warehouse)
        for note in notes_on_pairs(warehouse):
            tell(note)
        tell_if_sample(warehouse)
        if test_pairs is None:
            splits = evaluation.fold_splits(material, folds)
        else:
            splits = iter([evaluation.split_by(material, test_pairs)])
        translations = evaluation.translate_splits(splits, open_encoder(encoder), report)
        results = evaluation.store_results(warehouse, translations, tested_on)

    count = results["pairs"][0]
    say(f"{count:,} pairs ({tested_on}). Gains are in points of F1, with 95% intervals.")
    print_table(
        ["system", "token F1", "exact match", "in the log", "translator's gain"],
        [
            (
                *(row.system, row.token_f1, row.exact_match, row.in_log),
                None
                if row.system == evaluation.TUNED
                else evaluation.gain_over(translations, row.system).in_points(),
            )
            for row in results.itertuples()
        ],
    )
    tell("Each translation is in `learned.translations`.")
