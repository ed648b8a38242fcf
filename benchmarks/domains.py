"""The domain classifier beside LinearSVC, on CLINC150 in scope, SNIPS and a Rasa demo.

Ours is built and trained by the `clicklex` command, with real lists and logs, and answers through
`clicklex.load`. Both sides train on the same utterances and use one thread.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

import clicklex
from clicklex.domains.calibration import calibration_error
from clicklex.evaluation.examples import read_examples
from clicklex.evaluation.splits import hold_out
from noisy_lists import DEFAULT_DATA

LOGS = ("clicks/orcas-*/orcas-*.tsv", "clicks/serp-*/*.tsv*")
LISTS = ("actors", "cities", "films", "restaurants")
TASKS = ("clinc-domains", "clinc-intents", "snips", "rasa")
REPEATS = 7

Rows = list[tuple[str, str]]


class Corpus(NamedTuple):
    train: Rows
    validation: Rows
    test: Rows


def read_corpus(task: str, data: Path) -> Corpus:
    folder = data / "utterances"
    if task == "snips":
        parts = [read_examples(folder / "snips" / name) for name in ("train", "valid", "test")]
    elif task == "rasa":
        train, test = hold_out(read_examples(folder / "rasa-financial-demo" / "nlu.yml"), 5)
        parts = [train, [], test]
    else:
        splits = json.loads((folder / "clinc150" / "data_full.json").read_bytes())
        domains = json.loads((folder / "clinc150" / "domains.json").read_bytes())
        label = {
            intent: domain if task == "clinc-domains" else intent
            for domain, intents in domains.items()
            for intent in intents
        }
        names = ("train", "val", "test")
        return Corpus(*([(text, label[intent]) for text, intent in splits[n]] for n in names))
    return Corpus(*([(each.tokens.text, str(each.domain)) for each in part] for part in parts))


def write_rows(path: Path, rows: Rows) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "domain"), *rows])
    return path


def run(*arguments: object, text: str = "") -> tuple[str, float]:
    """Run the command. Return its results and its CPU seconds."""
    command = [str(Path(sys.executable).with_name("clicklex")), *map(str, arguments)]
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    before = sum(os.times()[2:4])
    done = subprocess.run(command, input=text, capture_output=True, text=True, env=environment)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout, sum(os.times()[2:4]) - before


def cpu_seconds(function: Callable[..., Any], *arguments: object) -> float:
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def make_peer() -> Any:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    return make_pipeline(make_union(words, characters), LinearSVC(random_state=0))


def print_accuracy(model: Path, test: Rows) -> None:
    answers = clicklex.load(model).parse_batch([text for text, _ in test])
    is_right = [answer["domain"] == label for answer, (_, label) in zip(answers, test, strict=True)]
    confidences = [answer["confidence"] for answer in answers]
    print(
        f"clicklex:  accuracy {100 * np.mean(is_right):.2f}, "
        f"mean confidence {100 * np.mean(confidences):.2f}, "
        f"calibration error {100 * calibration_error(confidences, is_right):.2f}"
    )


def print_speed(model: Path, peer: Any, texts: Sequence[str], repeats: int) -> None:
    """Medians of runs that take turns. Each of ours has a fresh model, so nothing is cached."""
    runs = [
        (cpu_seconds(clicklex.load(model).parse_batch, texts), cpu_seconds(peer.predict, texts))
        for _ in range(repeats)
    ]
    ours, theirs = (len(texts) / statistics.median(side) for side in zip(*runs, strict=True))
    print(f"utterances/s: clicklex {ours:,.0f}, LinearSVC {theirs:,.0f}, ratio {ours / theirs:.2f}")
    parser = clicklex.load(model)
    one = statistics.median(cpu_seconds(parser.parse, text) for text in texts[:1000])
    _, start = run("predict", "--model", model, text=texts[0])
    print(f"one parse: {1000 * one:.2f} ms; `predict` from start to finish: {start:.2f} s")


def measure(task: str, folder: Path, options: argparse.Namespace) -> None:
    corpus = read_corpus(task, options.data)
    train = corpus.train if options.train_only else corpus.train + corpus.validation
    texts, labels = map(list, zip(*corpus.test, strict=True))
    print(f"\n== {task}: {len(train):,} training and {len(texts):,} test utterances", flush=True)

    db, model = folder / "clicklex.duckdb", folder / f"{task}-model"
    run(
        *("build", "--db", db, "--utterances", write_rows(folder / f"{task}.csv", train)),
        *("--clicks", *(options.data / pattern for pattern in LOGS)),
        *("--lists", *(options.data / "lists" / f"{name}.csv" for name in LISTS)),
    )
    settings = ["--encoder", "all-MiniLM-L6-v2"] if options.encoder else []
    settings += ["--kind", "linear"] if options.speed_only else []
    results, seconds = run("train", "domains", "--db", db, "--model", model, *settings)
    peer = make_peer()
    peer_seconds = cpu_seconds(peer.fit, *map(list, zip(*train, strict=True)))
    print(f"{results}training CPU s: clicklex {seconds:.1f}, LinearSVC {peer_seconds:.1f}")
    print_accuracy(model, corpus.test)
    print(f"LinearSVC: accuracy {100 * peer.score(texts, labels):.2f}")
    print_speed(model, peer, texts, 1 if options.encoder else REPEATS)
    if options.lists:
        test = write_rows(folder / f"{task}-test.csv", corpus.test)
        settings += ["--no-click-features"]
        print(run("evaluate", "domains", "--db", db, "--test", test, *settings)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--task", action="append", choices=TASKS, help="may be repeated; by default, all")
    add("--data", type=Path, default=DEFAULT_DATA, help="holds clicks/, lists/ and utterances/")
    add("--speed-only", action="store_true", help="the linear model alone, on clinc-domains")
    add("--encoder", action="store_true", help="add all-MiniLM-L6-v2 to our side")
    add("--train-only", action="store_true", help="leave the validation split out of training")
    add("--lists", action="store_true", help="also compare no list, unweighted and weighted")
    options = parser.parse_args()
    if not (options.data / "utterances").is_dir():
        parser.error(f"{options.data} holds no utterances/")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        for task in options.task or (TASKS[:1] if options.speed_only else TASKS):
            measure(task, Path(folder), options)


if __name__ == "__main__":
    main()
