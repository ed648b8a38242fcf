"""Compare classifiers or taggers that differ only in their lists."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Protocol, TypeVar

from clicklex.evaluation.bootstrap import Gain
from clicklex.warehouse.database import Record


class HasLists(Protocol):
    @property
    def lists(self) -> str: ...


System = TypeVar("System", bound=HasLists)
GAIN_COLUMNS = ["gain", "gain_low", "gain_high"]


def gain_columns(gain: Gain) -> Record:
    return dict(zip(GAIN_COLUMNS, gain, strict=True))


def gain_rows(systems: Sequence[System], gain: Callable[[System, System], Gain]) -> list[Record]:
    """Each system's gain over each earlier one."""
    return [
        {"lists": after.lists, "over": before.lists, **gain_columns(gain(before, after))}
        for before, after in combinations(systems, 2)
    ]


def notes_on_lists(systems: Iterable[HasLists]) -> list[str]:
    if len({system.lists for system in systems}) > 1:
        return []
    return ["There are no lists to compare. Add some with `clicklex build --lists`."]
