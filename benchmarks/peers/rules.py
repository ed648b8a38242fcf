"""What the peers share: the rules for normalising a query, and for finding a URL's site."""

import csv
from pathlib import Path

from publicsuffixlist import PublicSuffixList

PLAIN = "^[a-z0-9а-яァ-ヺ]+(?: [a-z0-9а-яァ-ヺ]+)*$"
HOST = r"//([^/?#:]+)"


def _reference(name):
    path = Path(__file__).parents[2] / "seeds" / "reference" / f"{name}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


FOLDS = {row["original"]: row["folded"] for row in _reference("character_folds")}
RULES = [(row["pattern"], row["replacement"]) for row in _reference("normalization_rules")]


def sites_of(hosts):
    suffixes = PublicSuffixList()
    return [suffixes.privatesuffix(host) or host for host in hosts]
