"""Find brands in a shop's queries with `query_entities`, and draw mined aliases to read.

    python benchmarks/catalog.py [DATA] [--draw 100]

DATA holds clicks/home-depot (see docs/benchmarks.md). Spans must match exactly. A labelled
query that the log lacks has no row in `query_entities`, so its mentions count as missed.
"""

import argparse
import hashlib
import tempfile
from pathlib import Path

import pandas as pd

import clicklex
from clicklex.cli.terminal import print_frame, print_table
from clicklex.text.normalize import normalize
from lookup import look_up
from noisy_lists import DEFAULT_DATA

Mentions = set[tuple[str, str]]
DRAW = """
    select alias, phrase, kind from phrase_aliases where kind not in ('given', 'form')
    order by md5(phrase || alias) limit $count
"""


def half_of(query: str) -> int:
    """Designs were chosen on half 0."""
    return int(hashlib.md5(query.encode()).hexdigest(), 16) % 2


def measured(found: Mentions, labels: pd.DataFrame) -> list[float]:
    """Precision and recall on all the labels, then F1 on each half and on all."""
    scores = []
    for part in (labels[labels["half"] == 0], labels[labels["half"] == 1], labels):
        queries = set(part["query"])
        right = {pair for pair in zip(part["query"], part["mention"], strict=True) if pair[1]}
        given = {pair for pair in found if pair[0] in queries}
        scores.append(200 * len(right & given) / (len(right) + len(given)))
    return [100 * len(right & given) / len(given), 100 * len(right & given) / len(right), *scores]


def looked_up(queries: set[str], brands: set[str]) -> Mentions:
    return {
        (query, " ".join(query.split()[start:end]))
        for query in queries
        for start, end in look_up(query.split(), brands)
    }


def read_shop(shop: Path) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame, set[str]]:
    """The normalised labels, the log, the catalogue, and the normalised brands."""
    labels = pd.read_csv(shop / "brand-mentions.csv", dtype=str, keep_default_na=False)
    labels["half"] = labels["query"].map(half_of)
    labels[["query", "mention"]] = labels[["query", "mention"]].map(normalize)
    as_text = {"sep": "\t", "dtype": str, "quoting": 3, "keep_default_na": False}
    log, catalog = (pd.read_csv(shop / f"{name}.tsv.gz", **as_text) for name in ("log", "catalog"))
    brands = set(map(normalize, (shop / "brands.txt").read_text("utf-8").splitlines()))
    return labels, log, catalog, brands


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--draw", type=int, default=0, help="print this many mined aliases")
    options = parser.parse_args()
    shop = options.data / "clicks" / "home-depot"

    labels, log, catalog, brands = read_shop(shop)
    logged = set(log["query"].map(normalize))

    variants = {
        "the catalogue and the clicks": (log, catalog),
        "the catalogue's titles and the clicks": (log, catalog[["sku", "title"]]),
        "the clicks, and no catalogue": (log, None),
        # The same queries, each of which leads to an item of its own that nothing is known of.
        "the catalogue, and no clicks": (log.assign(sku="q" + log["query"]), catalog),
    }
    results = [
        [name, *measured(looked_up(set(queries), brands), labels)]
        for name, queries in (("lookup, any query", labels["query"]), ("lookup, logged", logged))
    ]
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, (clicks, items)) in enumerate(variants.items()):
            warehouse = clicklex.build(
                Path(folder, f"{number}.duckdb"),
                clicks=clicks,
                catalog=items,
                lists=shop / "brands.txt",
            )
            found = warehouse.sql("select query, mention from query_entities")
            results.append([name, *measured(set(found.itertuples(index=False)), labels)])
            if options.draw and number == 0:
                drawn = warehouse.sql(DRAW, count=options.draw)
                print_frame(list(drawn), drawn)
    print_table(["with", "precision", "recall", "F1, half 0", "half 1", "all"], results)
    is_logged = labels.query("mention != ''")["query"].isin(logged)
    print(f"{is_logged.sum()} of {len(is_logged)} mentions are in queries that the log has.")


if __name__ == "__main__":
    main()
