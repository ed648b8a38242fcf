"""Find brands in a shop's queries by looking up the default export, beside the list as it is.

    python benchmarks/brands.py [DATA]

DATA holds clicks/home-depot (see docs/benchmarks.md). Spans must match exactly.
"""

import argparse
import json
import tempfile
from pathlib import Path

import clicklex
from catalog import looked_up, measured, read_shop
from clicklex.cli.terminal import print_table
from clicklex.text.normalize import normalize
from noisy_lists import DEFAULT_DATA


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, nargs="?", default=DEFAULT_DATA)
    shop = parser.parse_args().data / "clicks" / "home-depot"
    labels, *_, listed = read_shop(shop)

    log, catalog = shop / "log.tsv.gz", shop / "catalog.tsv.gz"
    variants = {
        "no log": {},
        "the log": {"clicks": log},
        "the log and the catalogue": {"clicks": log, "catalog": catalog},
    }
    kept = {("the whole list", ""): listed}
    for name, inputs in variants.items():
        with tempfile.TemporaryDirectory() as folder:
            warehouse = clicklex.build(
                Path(folder, "w.duckdb"), lists=shop / "brands.txt", **inputs
            )
            txt, spacy = (
                warehouse.export("brands", to).content.decode() for to in ["txt", "spacy"]
            )
        kept[name, "txt, entries only"] = set(map(normalize, txt.splitlines()))
        patterns = (json.loads(line)["pattern"] for line in spacy.splitlines())
        kept[name, "spacy, with aliases"] = set(map(normalize, patterns))

    results = []
    for names, brands in kept.items():
        precision, recall, *_, f1 = measured(looked_up(set(labels["query"]), brands), labels)
        results.append([*names, len(brands), precision, recall, f1])
    print_table(["with", "export", "phrases", "precision", "recall", "F1"], results)


if __name__ == "__main__":
    main()
