"""Overrides: a person's last word on a phrase's weight, or on one of its aliases."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from clicklex.errors import FileError
from clicklex.ingest.formats.numbers import fraction
from clicklex.ingest.formats.spreadsheets import from_cell
from clicklex.ingest.formats.tables import read_records
from clicklex.ingest.limits import within_limits
from clicklex.ingest.lists.columns import COLUMNS
from clicklex.ingest.raw import Raw
from clicklex.text.normalize import normalize

OVERRIDE_COLUMNS = {**COLUMNS, "weight": ["weight"], "alias": ["alias"], "replaces": ["replaces"]}
SPELLINGS = """
    select phrase from override_rows
    union select unnest([phrase, alias]) from alias_override_rows
    order by all
"""


def read_overrides(path: Path) -> Iterator[dict[str, Any]]:
    """Rows of `list_name, phrase, weight, alias, replaces, line`."""
    records = read_records(path, OVERRIDE_COLUMNS, ["list_name", "phrase", "weight"])
    for record in within_limits(path, records):
        weight, replaces = fraction(record["weight"]), fraction(record.get("replaces", ""))
        is_withdrawn = record["weight"].lower() == "none"
        if not is_withdrawn and (weight is None or not 0 <= weight <= 1):
            cause = f"the weight must be a number from 0 to 1, not {record['weight'][:40]!r}"
            raise FileError(path, cause, record["line"])
        names = {column: from_cell(record[column]) for column in ("list_name", "phrase")}
        alias = from_cell(record.get("alias", "")) or None
        yield {**record, **names, "weight": weight, "alias": alias, "replaces": replaces}


def store_spellings(raw: Raw) -> None:
    """Normalise the overrides here, as a view that called `normalize` would be slow to plan."""
    texts = [text for (text,) in raw.execute(SPELLINGS).fetchall()]
    raw.replace("override_spellings", [{"spelling": t, "normalized": normalize(t)} for t in texts])
