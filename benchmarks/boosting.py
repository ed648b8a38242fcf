"""Train our boosted stumps and icsiboost side by side, on the 10 domains of CLINC150.

Both use one thread, word 1-3-grams and a smoothing of 0.5, and both are timed from reading the
training text to writing the model. icsiboost runs only if it is on PATH.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from clicklex.boosting.estimator import BoostedStumps

DEFAULT_FOLDER = Path(__file__).resolve().parents[2] / "shared/data/utterances/clinc150"
LONGEST_NGRAM = 3
# icsiboost's file format reserves these and has no escapes, so neither side sees them.
RESERVED = str.maketrans(",.|", "   ")


@dataclass
class Split:
    texts: list[str]
    domains: list[str]


@dataclass
class Seconds:
    wall: float = 0.0
    cpu: float = 0.0


@contextmanager
def timed() -> Iterator[Seconds]:
    """Time a block, with the CPU time of the programs that it runs."""
    seconds = Seconds()
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    yield seconds
    seconds.wall, seconds.cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def read_clinc(folder: Path) -> tuple[Split, Split]:
    """Return the in-scope training and test splits."""
    splits = json.loads((folder / "data_full.json").read_bytes())
    domains = json.loads((folder / "domains.json").read_bytes())
    domain_of = {intent: domain for domain, intents in domains.items() for intent in intents}
    train, test = (
        Split(
            texts=[" ".join(text.translate(RESERVED).split()) for text, _ in splits[name]],
            domains=[domain_of[intent] for _, intent in splits[name]],
        )
        for name in ("train", "test")
    )
    return train, test


def write_examples(split: Split, path: Path) -> None:
    pairs = zip(split.texts, split.domains, strict=True)
    path.write_text("".join(f"{text}, {domain}.\n" for text, domain in pairs), encoding="utf-8")


def read_examples(path: Path) -> Split:
    lines = path.read_text(encoding="utf-8").splitlines()
    pairs = [line.removesuffix(".").split(", ") for line in lines]
    return Split([text for text, _ in pairs], [domain for _, domain in pairs])


def ngrams(text: str) -> list[str]:
    words = text.split()
    return [
        " ".join(words[start:stop])
        for start in range(len(words))
        for stop in range(start + 1, min(start + LONGEST_NGRAM, len(words)) + 1)
    ]


def presence_matrix(rows: list[set[int]], n_columns: int) -> sparse.csr_array:
    columns = [column for row in rows for column in row]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns)), columns, starts), (len(rows), n_columns))


def run_ours(stem: Path, test: Split, n_rounds: int) -> tuple[Seconds, np.ndarray]:
    """Return the training time and the predicted domains."""
    with timed() as seconds:
        train = read_examples(stem.with_suffix(".data"))
        # Numbered as they first appear, so that ties fall as they do in icsiboost.
        vocabulary: dict[str, int] = {}
        rows = [
            {vocabulary.setdefault(ngram, len(vocabulary)) for ngram in ngrams(text)}
            for text in train.texts
        ]
        model = BoostedStumps(n_rounds=n_rounds)
        model.fit(presence_matrix(rows, len(vocabulary)), train.domains)
        stem.with_suffix(".json").write_text(json.dumps(model.stumps_.to_dict()))
    rows = [
        {vocabulary[ngram] for ngram in ngrams(text) if ngram in vocabulary} for text in test.texts
    ]
    return seconds, model.predict(presence_matrix(rows, len(vocabulary)))


def run_icsiboost(
    program: str, stem: Path, test: Split, domains: list[str], n_rounds: int
) -> tuple[Seconds, np.ndarray]:
    """Return the training time and the predicted domains."""
    stem.with_suffix(".names").write_text(f"{', '.join(domains)}.\ntext: text.\n", encoding="utf-8")
    command = [program, "-S", str(stem), "-N", "ngram", "-W", str(LONGEST_NGRAM)]
    with timed() as seconds:
        subprocess.run([*command, "-n", str(n_rounds)], check=True, capture_output=True)
    # Written only now, and not as .test, which icsiboost would score in every round of training.
    held_out = stem.with_suffix(".held-out")
    write_examples(test, held_out)
    output = subprocess.run(
        [*command, "-C"], input=held_out.read_bytes(), check=True, capture_output=True
    ).stdout
    # A line holds a flag for each true class, then a score for each class.
    scores = np.loadtxt(output.decode().splitlines())[:, len(domains) :]
    return seconds, np.array(domains)[scores.argmax(axis=1)]


def print_row(name: str, seconds: Seconds, predicted: np.ndarray, test: Split) -> None:
    accuracy = 100 * np.mean(predicted == test.domains)
    print(f"{name:<10} {seconds.wall:8.2f} {seconds.cpu:8.2f} {accuracy:9.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="CLINC150")
    parser.add_argument("--rounds", type=int, default=1000)
    arguments = parser.parse_args()
    try:
        train, test = read_clinc(arguments.folder)
    except OSError as error:
        parser.error(f"cannot read CLINC150: {error}")
    domains = sorted(set(train.domains))
    print(
        f"{len(train.texts):,} training and {len(test.texts):,} test utterances, "
        f"{len(domains)} domains, {arguments.rounds:,} rounds"
    )

    with timed() as warm_up:
        BoostedStumps(n_rounds=1).fit([[0.0], [1.0]], [0, 1])
    print(
        f"Not counted: imports, and {warm_up.wall:.2f} s for Numba to load its cache "
        "(or to compile, on the first run after installing)."
    )

    print(f"\n{'':<10} {'wall s':>8} {'CPU s':>8} {'accuracy':>9}")
    with tempfile.TemporaryDirectory() as folder:
        stem = Path(folder) / "clinc"
        write_examples(train, stem.with_suffix(".data"))
        ours, our_domains = run_ours(stem, test, arguments.rounds)
        print_row("clicklex", ours, our_domains, test)
        program = shutil.which("icsiboost")
        if program is None:
            print("icsiboost is not on PATH, so it was not run.")
            return
        theirs, their_domains = run_icsiboost(program, stem, test, domains, arguments.rounds)
    print_row("icsiboost", theirs, their_domains, test)
    print(f"{'ratio':<10} {theirs.wall / ours.wall:8.1f} {theirs.cpu / ours.cpu:8.1f}")
    print(f"\nPredictions that differ: {np.count_nonzero(our_domains != their_domains)}")


if __name__ == "__main__":
    main()
