"""Which slots hold each list's names."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from clicklex.combiner import DEFAULT_THRESHOLD
from clicklex.errors import ClicklexError, NothingToLearnError
from clicklex.warehouse.database import Database

# Each list's slots. A list with none is left out.
Slots = Mapping[str, Sequence[str]]
# As a user names them: one slot, several or none.
SlotChoices = Mapping[str, str | Sequence[str] | None]


def choose_slots(
    warehouse: Database,
    assignments: SlotChoices,
    defaults: Slots | None = None,
    test_slots: Iterable[str] = (),
) -> Slots:
    """Each list's slots: from the user's choice, else `defaults`, else the model list_slots."""
    own_slots = warehouse.records("select distinct slot from utterance_slots")
    known = sorted({row["slot"] for row in own_slots} | set(test_slots))
    _check_inputs(warehouse, known)
    chosen = {
        **_slots_in(warehouse, "(select * from list_slots where is_chosen)"),
        **(defaults or {}),
        **_assigned(warehouse, assignments, known),
    }
    slots = {name: chosen[name] for name in sorted(chosen) if chosen[name]}
    if not slots:
        raise NothingToLearnError(
            f"No list has a slot: {_why_no_slots(warehouse, assignments, bool(own_slots))}. "
            f"Name one with --slot LIST=SLOT. The slots are: {', '.join(known)}."
        )
    return slots


def trained_slots(warehouse: Database) -> Slots:
    """The slots of the current combiner. There are none without one."""
    return _slots_in(warehouse, "combiner_slots semi join lists using (list_name)")


def slot_rows(slots: Slots) -> pd.DataFrame:
    """A row for each list and slot."""
    pairs = [(name, slot) for name, its_slots in slots.items() for slot in its_slots]
    return pd.DataFrame(pairs, columns=["list_name", "slot"], dtype="str")


def _check_inputs(warehouse: Database, known_slots: Sequence[str]) -> None:
    if not warehouse.records("select 1 from lists limit 1"):
        raise NothingToLearnError(
            "The warehouse has no lists. Add some with `clicklex build --lists`."
        )
    if not known_slots:
        has_utterances = warehouse.records("select 1 from utterances limit 1")
        cause = "The utterances mark no slots" if has_utterances else "There are no utterances"
        raise NothingToLearnError(
            f"{cause}, so nothing tells which matches are names. Add tagged utterances with "
            f"`clicklex build --utterances`. Until then, the threshold is {DEFAULT_THRESHOLD}."
        )


def _why_no_slots(warehouse: Database, assignments: SlotChoices, has_slots: bool) -> str:
    if assignments:
        return "--slot left none"
    if not has_slots:
        return "the warehouse has no tagged utterances to find one in"
    if not warehouse.records("select 1 from utterance_matches limit 1"):
        return "no phrase of any list occurs in the utterances"
    return "too few phrases of any list are labelled as one (see the table list_slots)"


def _assigned(warehouse: Database, assignments: SlotChoices, known: Sequence[str]) -> Slots:
    assigned: dict[str, set[str]] = {}
    for list_name, slots in assignments.items():
        named = [slots] if isinstance(slots, str) else slots or ()
        its_slots = assigned.setdefault(warehouse.list_named(list_name), set())
        its_slots.update(_slot_named(slot, known) for slot in named if slot)
    return {name: sorted(slots) for name, slots in assigned.items()}


def _slots_in(warehouse: Database, relation: str) -> Slots:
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
