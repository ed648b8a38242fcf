"""Which column of a list holds what, by the usual names and by `list_columns`."""

import re
from collections.abc import Collection, Sequence

import pyarrow as pa

from clicklex.errors import ClicklexError
from clicklex.ingest.formats.tables import column_key
from clicklex.ingest.lists.setting import ENTRY
from clicklex.ingest.reading import Reading

COLUMNS = {"phrase": ["phrase", "phrases", "title", "name"], "list_name": ["list_name", "list"]}
DETAILS = {
    "id": ["id", "entry_id", "entity_id", "item_id", "uid", "qid", "sku", "code"],
    "aliases": ["aliases", "alias", "synonyms", "synonym", "alternate_names", "alt_names", "aka"],
}
SCHEMA = pa.schema(
    dict.fromkeys(["list_name", "phrase", "id"], pa.string())
    | {"aliases": pa.list_(pa.string()), "line": pa.int64(), "problem": pa.string()}
)


def named_columns(entries: Sequence[str], list_name: str) -> dict[str, str]:
    """The column that the setting gives each role in one list. An entry for that list wins."""
    parts = sorted(found.groups("") for found in map(ENTRY.fullmatch, entries) if found)
    scopes = ("", column_key(list_name))
    return {role.lower(): column for scope, role, column in parts if column_key(scope) in scopes}


def refuse_unused_columns(entries: Sequence[str], readings: Collection[Reading]) -> None:
    """Stop if `list_columns` names a column that no list has, which is probably a typo."""
    used = {column_key(column) for reading in readings for column in reading.columns.values()}
    for entry in entries if readings else ():
        key = column_key(entry.partition("=")[2])
        if not key.isdigit() and key not in {*used, "none"}:
            raise ClicklexError(
                f"list_columns has {entry}, but no such list has that column."
                " Correct it, or clear it with list_columns=none."
            )


def headings(list_name: str) -> list[str]:
    """What may head a list's phrases. For `cities`, so may City, Cities and City name."""
    key = column_key(list_name)
    plural = [f"{key}s", f"{key}es", re.sub("y$", "ies", key)]
    own = [word + ending for word in _singular(key) for ending in ("", "title", "name")] + plural
    return [*COLUMNS["phrase"], "titles", "names", *(own if len(key) > 2 else [])]


def column_names(list_names: Sequence[str], named: dict[str, str]) -> dict[str, list[str]]:
    """The names that each role's column may have, best first."""
    own_ids = [f"{word}id" for name in list_names for word in _singular(column_key(name))]
    names = COLUMNS | DETAILS | {"id": [*DETAILS["id"], *own_ids]}
    names["phrase"] = [each for name in list_names for each in headings(name)]
    taken = set(map(column_key, named.values()))
    usual = {role: [n for n in each if column_key(n) not in taken] for role, each in names.items()}
    return usual | {
        role: [] if column.lower() == "none" else [column, *usual[role]]
        for role, column in named.items()
    }


def _singular(key: str) -> list[str]:
    return [key, key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key)]
