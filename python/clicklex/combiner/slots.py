"""Which slots hold each list's names."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from clicklex.errors import ClicklexError
from clicklex.warehouse.connection import Warehouse

# Each list's slots. A list with none is left out.
Slots = Mapping[str, Sequence[str]]


def counted_slots(warehouse: Warehouse) -> Slots:
    """The slots that the model list_slots chose."""
    return _slots_in(warehouse, "(select * from list_slots where is_chosen)")


def trained_slots(warehouse: Warehouse) -> Slots:
    """The slots of the current combiner. There are none without one."""
    is_current = warehouse.records("select 1 from learned.combiner_scores limit 1")
    has_slots = warehouse.records(
        "select 1 from duckdb_tables() "
        "where schema_name = 'learned' and table_name = 'combiner_slots'"
    )
    return _slots_in(warehouse, "learned.combiner_slots") if is_current and has_slots else {}


def with_assignments(
    warehouse: Warehouse, slots: Slots, assignments: Iterable[str], known_slots: Iterable[str]
) -> Slots:
    """Replace the slots of each list that the user names in a LIST=SLOT. `LIST=` leaves it none."""
    known = sorted(set(known_slots))
    assigned: dict[str, set[str]] = {}
    for assignment in assignments:
        list_name, equals, slot = assignment.rpartition("=")
        if not equals:
            raise ClicklexError(f"--slot takes LIST=SLOT, not {assignment!r}.")
        its_slots = assigned.setdefault(warehouse.list_named(list_name), set())
        if slot:
            its_slots.add(_slot_named(slot, known))
    chosen = {**slots, **assigned}
    return {name: sorted(chosen[name]) for name in sorted(chosen) if chosen[name]}


def slot_names(warehouse: Warehouse) -> list[str]:
    """The slots that the warehouse's utterances mark."""
    return [row["slot"] for row in warehouse.records("select distinct slot from utterance_slots")]


def slot_rows(slots: Slots) -> pd.DataFrame:
    """A row for each list and slot."""
    pairs = [(name, slot) for name, its_slots in slots.items() for slot in its_slots]
    return pd.DataFrame(pairs, columns=["list_name", "slot"], dtype="str")


def _slots_in(warehouse: Warehouse, relation: str) -> Slots:
    rows = warehouse.records(
        f"select list_name, list(slot order by slot) as slots from {relation} group by 1 order by 1"
    )
    return {row["list_name"]: row["slots"] for row in rows}


def _slot_named(name: str, known: Sequence[str]) -> str:
    if name in known:
        return name
    alike = [slot for slot in known if slot.casefold() == name.casefold()]
    if len(alike) != 1:
        raise ClicklexError(f"There is no slot named {name!r}. The slots are: {', '.join(known)}.")
    return alike[0]
