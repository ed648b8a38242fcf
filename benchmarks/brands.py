"""Find brands in a shop's queries by looking up the default export, beside the list as it is.

    python benchmarks/brands.py [DATA]

DATA holds clicks/home-depot (see docs/benchmarks.md). Spans must match exactly.
"""

import argparse
import tempfile
from pathlib import Path

import pandas as pd

import clicklex
from catalog import half_of, looked_up, measured
from clicklex.cli.terminal import print_table
from clicklex.text.normalize import normalize
from lookup import exported_phrases
from noisy_lists import DEFAULT_DATA


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, nargs="?", default=DEFAULT_DATA)
    shop = parser.parse_args().data / "clicks" / "home-depot"
    labels = pd.read_csv(shop / "brand-mentions.csv", dtype=str, keep_default_na=False)
    labels["half"] = labels["query"].map(half_of)
    labels[["query", "mention"]] = labels[["query", "mention"]].map(normalize)

    log, catalog = shop / "log.tsv.gz", shop / "catalog.tsv.gz"
    variants = {
        "no log": {},
        "the log": {"clicks": log},
        "the log and the catalogue": {"clicks": log, "catalog": catalog},
    }
    listed = (shop / "brands.txt").read_text("utf-8").splitlines()
    kept = {"the whole list": set(map(normalize, listed))}
    for name, inputs in variants.items():
        with tempfile.TemporaryDirectory() as folder:
            db = Path(folder, "w.duckdb")
            clicklex.build(db, lists=shop / "brands.txt", **inputs)
            kept[name] = exported_phrases(db, "brands")

    results = []
    for name, brands in kept.items():
        precision, recall, *_, f1 = measured(looked_up(set(labels["query"]), brands), labels)
        results.append([name, len(brands), precision, recall, f1])
    print_table(["with", "phrases", "precision", "recall", "F1"], results)


if __name__ == "__main__":
    main()
