"""Whole answers on SNIPS, slots from ten utterances an intent, and spans in shopping queries.

    python benchmarks/frames.py [--encoder] [DATA]

No list is used. Each figure is of a saved folder's answers, by characters, on the test split.
"""

import argparse
import random
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

import clicklex
from clicklex.domains.training import train_classifier
from clicklex.evaluation.examples import Example, read_examples
from clicklex.lexicon.lexicon import Lexicon
from clicklex.tagging.training import train_tagger
from clicklex.text.encoder import Encoder
from noisy_lists import DEFAULT_DATA

FEW, DRAWS = 10, 5


def measure(
    train: Sequence[Example], test: Sequence[Example], encoder: Encoder | None = None
) -> tuple[float, float]:
    """Slot F1, and the share of texts with the right domain and just the right slots."""
    with tempfile.TemporaryDirectory() as folder:
        train_tagger(train, lexicon := Lexicon.empty(), encoder=encoder).save(folder, lexicon)
        if train[0].domain:
            train_classifier(train, lexicon).save(folder)
        parses = clicklex.load(folder).parse_batch([example.tokens.text for example in test])
    right = total = frames = 0
    for example, parse in zip(test, parses, strict=True):
        found = {(each["start"], each["end"], each["entity"]) for each in parse["entities"]}
        right += len(found.intersection(example.spans))
        total += len(found) + len(example.spans)
        frames += found == set(example.spans) and parse.get("domain") == example.domain
    return 200 * right / total, 100 * frames / len(test)


def few_of_each_domain(examples: Sequence[Example], seed: int) -> list[Example]:
    draw = random.Random(seed)
    return [
        example
        for domain in sorted({each.domain for each in examples})
        for example in draw.sample([each for each in examples if each.domain == domain], FEW)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--encoder", action="store_true", help="add QueryNER with the encoder")
    options = parser.parse_args()
    folder = options.data / "utterances"

    splits = ("train", "valid", "test")
    train, validation, test = (read_examples(folder / "snips" / each / "seq.in") for each in splits)
    line = "{}: slot F1 {:.1f}, whole frames {:.1f}"
    print(line.format("SNIPS", *measure(train, test)))
    print(line.format("  with the validation split too", *measure(train + validation, test)))
    scores = [measure(few_of_each_domain(train, seed), test)[0] for seed in range(DRAWS)]
    spread = f"{min(scores):.1f} to {max(scores):.1f}"
    print(f"  from {FEW} utterances an intent: {statistics.mean(scores):.1f} ({spread})")

    train, test = (read_examples(folder / "queryner" / f"{each}.bio") for each in ("train", "test"))
    print(f"QueryNER: span F1 {measure(train, test)[0]:.1f}")
    if options.encoder:
        print(f"  with the encoder: {measure(train, test, Encoder.open())[0]:.1f}")


if __name__ == "__main__":
    main()
