"""`clicklex train tagger`."""

from collections import Counter
from pathlib import Path

import click

from clicklex.cli.options import encoder_option, model_option, open_encoder, warehouse_option
from clicklex.cli.terminal import print_table, progress, say
from clicklex.model.folder import check_writable
from clicklex.tagging.kinds import DEFAULT_KIND, KINDS
from clicklex.warehouse.connection import open_warehouse


@click.command("tagger")
@model_option
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    default=DEFAULT_KIND,
    show_default=True,
    help="The model. Those named paper- have only the paper's features.",
)
@encoder_option
@warehouse_option
def command(model: Path, kind: str, encoder: str | None, db: Path) -> None:
    """Train a tagger that finds slot values, such as names, with the help of the lists."""
    from clicklex.evaluation.examples import load_examples
    from clicklex.lexicon.tables import load_lexicon
    from clicklex.tagging.training import tagged_examples, train_tagger

    check_writable(model)
    with open_warehouse(db) as warehouse:
        examples, lexicon = tagged_examples(load_examples(warehouse)), load_lexicon(warehouse)
    with progress("Training"):
        tagger = train_tagger(examples, lexicon, kind, open_encoder(encoder))
        # Compile the code that tags too, so that the first `predict` finds it ready.
        tagger.tag([examples[0].tokens.words], lexicon)
    tagger.save(model, lexicon)

    values = Counter(slot.name for example in examples for slot in example.slots)
    print_table(["slot", "values"], sorted(values.items()))
    say(
        f"Saved to {model}: {kind}{' + encoder' if encoder else ''}, "
        f"from {len(examples):,} utterances and {len(lexicon.list_names):,} list(s)."
    )
