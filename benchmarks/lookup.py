"""Find names by lookup alone: the combiner beside simple filters, with a click log and without.

    python benchmarks/lookup.py [DATA]

DATA holds clicks/, lists/ and utterances/, as docs/benchmarks.md describes. Every figure is
exact-span F1 on the test split, and every threshold is chosen on the training split.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wordfreq import zipf_frequency

from clicklex.cli.terminal import print_table, tell
from clicklex.evaluation.examples import Example, read_examples
from clicklex.lexicon.tables import load_lexicon
from clicklex.text.normalize import normalize
from clicklex.warehouse.connection import open_warehouse
from noisy_lists import DEFAULT_DATA

LOGS = ("clicks/orcas-*/orcas-*.tsv", "clicks/serp-*/*.tsv*")
ZIPF_CUTS = [step / 2 for step in range(2, 15)]
PRODUCT_SCORES = ("diff_ratio", "specificity", "weight", "combiner_unseen", "combiner")


class Task(NamedTuple):
    list_name: str
    slot: str
    splits: str


TASKS = (
    Task("films", "TITLE", "utterances/mit-movie/eng{}.bio"),
    Task("restaurants", "Restaurant_Name", "utterances/mit-restaurant/restaurant{}.bio"),
)


def look_up(words: Sequence[str], phrases: Container[str]) -> Iterator[tuple[int, int]]:
    """The longest match from the left, written apart from the product's SQL to check it."""
    start = 0
    while start < len(words):
        ends = range(len(words), start, -1)
        end = next((end for end in ends if " ".join(words[start:end]) in phrases), None)
        if end:
            yield start, end
        start = end or start + 1


def names_in(example: Example, slot: str) -> set[tuple[int, int]]:
    return {(start, end) for start, end, name in example.slots if name == slot}


def f1(phrases: Container[str], examples: Sequence[Example], slot: str) -> float:
    correct = total = 0
    for example in examples:
        found, names = set(look_up(example.tokens.words, phrases)), names_in(example, slot)
        correct += len(found & names)
        total += len(found) + len(names)
    return 2 * correct / total


def simple_filters(
    phrases: set[str], train: Sequence[Example], test: Sequence[Example], slot: str
) -> dict[str, float]:
    """What can be had from the list in a few lines, with no log."""
    long = {phrase for phrase in phrases if " " in phrase}
    zipf = {phrase: zipf_frequency(phrase, "en") for phrase in phrases}
    rare = [{phrase for phrase in phrases if zipf[phrase] < cut} for cut in ZIPF_CUTS]

    margins: Counter[str] = Counter()
    for example in train:
        words, names = example.tokens.words, names_in(example, slot)
        for start, end in look_up(words, phrases):
            margins[" ".join(words[start:end])] += 1 if (start, end) in names else -1
    counted = {phrase for phrase in phrases if margins[phrase] + (phrase in long) > 0}

    filters = {
        "whole list": phrases,
        "two words or more": long,
        "rare by wordfreq": max(rare, key=lambda kept: f1(kept, train, slot)),
        "mostly a name in training, else two words or more": counted,
    }
    return {name: f1(kept, test, slot) for name, kept in filters.items()}


def clicklex(*arguments: object) -> None:
    command = [Path(sys.executable).with_name("clicklex"), *map(str, arguments)]
    finished = subprocess.run(command, capture_output=True, text=True)
    if finished.returncode:
        sys.exit(finished.stderr)


def exported_phrases(db: Path, list_name: str) -> set[str]:
    out = db.with_suffix(".txt")
    clicklex("export", list_name, "--db", db, "--to", "txt", "--out", out)
    return set(map(normalize, out.read_text("utf-8").splitlines()))


def product(data: Path, task: Task, logs: list[Path], test: Sequence[Example]) -> dict[str, float]:
    """Build, train and evaluate as a user would. The slot is left for clicklex to work out."""
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "clicklex.duckdb")
        inputs = ["--lists", data / f"lists/{task.list_name}.csv"]
        inputs += ["--utterances", data / task.splits.format("train")]
        clicklex("build", "--db", db, *inputs, *(["--clicks", *logs] if logs else []))
        exported = exported_phrases(db, task.list_name)
        clicklex("train", "combiner", "--db", db, "--model", Path(folder, "model"))
        clicklex("evaluate", "lists", "--db", db, "--test", data / task.splits.format("test"))
        with open_warehouse(db) as warehouse:
            rows = warehouse.records("select score_name, f1 from learned.list_evaluations")
            [cut] = warehouse.records("select threshold from learned.list_thresholds")
            lexicon = load_lexicon(warehouse)

    weights = lexicon.scores[:, 0]
    kept = {
        form
        for form, key in lexicon.keys.items()
        if (weights[lexicon.bounds[key] : lexicon.bounds[key + 1]] >= cut["threshold"]).any()
    }
    scores = {row["score_name"]: row["f1"] for row in rows if row["score_name"] in PRODUCT_SCORES}
    return scores | {
        "combiner, by this script's lookup": f1(kept, test, task.slot),
        "default export, with no labels": f1(exported, test, task.slot),
    }


def measure(data: Path, task: Task, logs: list[Path]) -> dict[str, float]:
    train, test = (read_examples(data / task.splits.format(split)) for split in ("train", "test"))
    with (data / f"lists/{task.list_name}.csv").open(encoding="utf-8", newline="") as file:
        phrases = {normalize(row["phrase"]) for row in csv.DictReader(file)}
    figures = simple_filters(phrases, train, test, task.slot)
    for label, its_logs in (("real logs", logs), ("no log", [])):
        tell(f"{task.list_name}, {label}")
        scores = product(data, task, its_logs, test)
        figures |= {f"{label}: {name}": score for name, score in scores.items()}
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, nargs="?", default=DEFAULT_DATA)
    data = parser.parse_args().data
    logs = sorted(log for pattern in LOGS for log in data.glob(pattern))
    if not logs:
        parser.error(f"{data} holds no {' or '.join(LOGS)}")

    columns = [measure(data, task, logs) for task in TASKS]
    print_table(
        ["F1 on the test split", *(f"{task.list_name}, {task.slot}" for task in TASKS)],
        [(name, *(column.get(name) for column in columns)) for name in columns[0] | columns[1]],
    )


if __name__ == "__main__":
    main()
