"""Read from a warehouse the names that entities resolve through."""

from clicklex.lexicon.names import ListNames, Names
from clicklex.text.normalize import normalize
from clicklex.text.words import split_words
from clicklex.warehouse.database import Database

NAMES = """
    select list_name, name, kind, phrase, id, normalized from ranked_names order by list_name, rank
"""
SLOTS = """
    select list_name, slot from combiner_slots
    union
    select list_name, slot from list_slots
    where is_chosen and list_name not in (select list_name from combiner_slots)
    order by all
"""


def load_names(warehouse: Database) -> Names:
    """Each list's names: its entries, their forms, and the aliases that may be shared."""
    lists: dict[str, dict[str, tuple[str, str | None, str | None]]] = {}
    rows = warehouse.connection.execute(NAMES).fetchall()
    for list_name, spelling, kind, phrase, entry_id, normalized in rows:
        if name := " ".join(split_words(normalize(spelling) if kind == "given" else spelling)):
            listed_as = None if kind in ("name", "form") else " ".join(split_words(normalized))
            lists.setdefault(list_name, {}).setdefault(name, (phrase, entry_id, listed_as))
    slots = warehouse.connection.execute(SLOTS).fetchall()
    return {
        list_name: ListNames._make(
            [
                tuple(names),
                *zip(*names.values(), strict=True),
                tuple(slot for owner, slot in slots if owner == list_name),
            ]
        )
        for list_name, names in lists.items()
    }
