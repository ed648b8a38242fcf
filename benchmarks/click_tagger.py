"""Find brands in queries that the log lacks, with a tagger that was trained on no labels.

    python benchmarks/click_tagger.py [DATA]

DATA holds clicks/home-depot (see docs/benchmarks.md). Every labelled query is taken out of the
log. Spans must match exactly.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import mean

import clicklex
from catalog import looked_up, measured, read_shop
from clicklex.cli.terminal import print_table
from clicklex.text.normalize import normalize
from noisy_lists import DEFAULT_DATA


def train_and_parse(queries: list[str], **inputs: object) -> list[tuple[str, dict]]:
    """Each query with each of its entities."""
    with tempfile.TemporaryDirectory() as folder:
        clicklex.build(Path(folder, "w.duckdb"), **inputs).train_tagger(Path(folder, "model"))
        parses = clicklex.load(Path(folder, "model")).parse_batch(queries)
    return [(parse["text"], entity) for parse in parses for entity in parse["entities"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=DEFAULT_DATA)
    shop = parser.parse_args().data / "clicks" / "home-depot"
    labels, log, catalog, brands = read_shop(shop)
    queries = sorted(set(labels["query"]))
    log = log[~log["query"].map(normalize).isin(queries)]

    variants = {
        "a tagger from the clicks and the catalogue": {"clicks": log, "catalog": catalog},
        "the same, with the log named as public": {
            "clicks": log,
            "catalog": catalog,
            "public_logs": "all",
        },
        # The same queries, each of which leads to an item of its own that nothing is known of.
        "with no clicks": {"clicks": log.assign(sku="q" + log["query"]), "catalog": catalog},
        "with no catalogue": {"clicks": log},
    }
    results = [["looking up the list as it is", *measured(looked_up(set(queries), brands), labels)]]
    for name, inputs in variants.items():
        found = train_and_parse(queries, lists=shop / "brands.txt", **inputs)
        results.append([name, *measured({(text, each["value"]) for text, each in found}, labels)])
        print(f"{name}: mean confidence {mean(each['confidence'] for _, each in found):.3f}")
    print_table(["found by", "precision", "recall", "F1, half 0", "half 1", "all"], results)


if __name__ == "__main__":
    main()
