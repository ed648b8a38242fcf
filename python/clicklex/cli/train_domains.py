"""`clicklex train domains`."""

from collections import Counter
from pathlib import Path

import click

from clicklex.cli.options import encoder_option, model_option, warehouse_option
from clicklex.cli.terminal import print_table, progress, say, tell
from clicklex.domains import KINDS
from clicklex.model.folder import check_writable
from clicklex.warehouse.connection import open_warehouse

FEW_UTTERANCES = 5


@click.command("domains")
@model_option
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    help="A linear model, or the paper's boosted stumps.  [default: the better on held-out data]",
)
@encoder_option
@warehouse_option
def command(model: Path, kind: str | None, encoder: str | None, db: Path) -> None:
    """Train a classifier that gives each utterance a domain, or intent, and a confidence."""
    from clicklex.domains.training import train_classifier, with_domains
    from clicklex.encoder import Encoder
    from clicklex.evaluation.examples import load_examples
    from clicklex.lexicon.tables import load_lexicon

    check_writable(model)
    with open_warehouse(db) as warehouse:
        examples, lexicon = with_domains(load_examples(warehouse)), load_lexicon(warehouse)
    with progress("Training") as report:
        training = train_classifier(
            examples,
            lexicon,
            [kind] if kind else KINDS,
            Encoder.open(encoder) if encoder else None,
            report,
        )
    training.save(model)

    if training.trials:
        print_table(
            ["kind", "held out", "accuracy", "log loss", "calibration error"],
            [
                (" + ".join(kinds), count, accuracy, log_loss, calibration_error)
                for kinds, count, accuracy, log_loss, calibration_error, _ in training.trials
            ],
        )
    else:
        tell("No domain has two different utterances, so confidence could not be calibrated.")
    sizes = Counter(str(example.domain) for example in examples)
    if scarce := sorted(domain for domain, size in sizes.items() if size < FEW_UTTERANCES):
        tell(
            f"Domains with fewer than {FEW_UTTERANCES} utterances will often be missed: "
            f"{', '.join(scarce[:20])}{', ...' if len(scarce) > 20 else ''}"
        )
    chosen = [name for name in training.classifier.scorers if name in KINDS]
    say(
        f"Saved to {model}: {' + '.join(chosen)}{' + encoder' if encoder else ''}, "
        f"for {len(sizes):,} domains, "
        f"from {len(examples):,} utterances and {len(lexicon.list_names):,} list(s)."
    )
