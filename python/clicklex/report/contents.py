"""What the report shows, as JSON in parts that the page unpacks one at a time."""

import json
from collections.abc import Iterator
from typing import Any

from clicklex.ingest.formats.spreadsheets import FORMULA
from clicklex.report.explanation import (
    ALIAS_KINDS,
    KEY,
    SOURCES,
    WITHOUT_SOURCE,
    define_explanations,
)
from clicklex.report.statements import define, statement
from clicklex.warehouse.database import Database

SITES_IN_AN_EXPLANATION = 8
EXPLANATIONS_IN_A_BLOCK = 2000
LIST_PARTS = (
    *("thresholds", "phrases", "doubtful", "suggestions", "aliases", "trends", "changes"),
    *("sites", "evaluation"),
)


def select_contents(warehouse: Database, most_phrases: int) -> dict[str, Any]:
    """Choose what to show, and give the page's index. `parts` gives the rest."""
    define(warehouse, "shareable_sites")
    define(warehouse, "shown_phrases", most_phrases=most_phrases)
    define(warehouse, "shown_suggestions")
    define(warehouse, "shown_names")
    define_explanations(warehouse, "shown_names", SITES_IN_AN_EXPLANATION)
    define(warehouse, "pairs")
    [overview] = warehouse.records(statement("overview"))
    return {
        **overview,
        "lists": warehouse.records(statement("lists")),
        "hasPairs": bool(warehouse.records("from pairs limit 1")),
        "blockSize": EXPLANATIONS_IN_A_BLOCK,
        "formula": FORMULA.pattern,
        "wording": {
            "sources": SOURCES,
            "withoutSource": WITHOUT_SOURCE,
            "key": KEY,
            "aliasKinds": ALIAS_KINDS,
        },
    }


def parts(warehouse: Database, index: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each part's name and JSON. A list's parts are named after its place in the index."""
    yield "index", json.dumps(index)
    if index["hasPairs"]:
        yield "pairs", json.dumps(warehouse.records("from pairs"))

    places = {each["name"]: place for place, each in enumerate(index["lists"])}
    wanted: dict[str, dict[str, int]] = {name: {} for name in LIST_PARTS}
    wanted["explanations"] = {"block_size": EXPLANATIONS_IN_A_BLOCK}
    for name, parameters in wanted.items():
        for row in warehouse.records(statement(f"parts_{name}"), **parameters):
            yield f"{places[row['list_name']]}/{row['part']}", row["content"]
