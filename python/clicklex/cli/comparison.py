"""What `evaluate domains` and `evaluate tagger` share: models compared by their lists."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

import click

from clicklex.cli.terminal import tell

if TYPE_CHECKING:
    from clicklex.evaluation.bootstrap import Gain


class HasLists(Protocol):
    @property
    def lists(self) -> str: ...


System = TypeVar("System", bound=HasLists)


def kinds_option(
    kinds: Iterable[str], default: Sequence[str], help_text: str
) -> Callable[[Any], Any]:
    """The kinds of model to measure, each once."""
    return click.option(
        "--kind",
        "kinds",
        type=click.Choice(kinds),
        multiple=True,
        default=default,
        show_default=True,
        callback=lambda context, option, named: tuple(dict.fromkeys(named)),
        help=help_text,
    )


class Columns(Generic[System]):
    """A column for each system's F1, and one for each system's gain over each earlier one."""

    def __init__(self, systems: Sequence[System]) -> None:
        self._systems, self._pairs = systems, list(combinations(systems, 2))
        gains = (f"{after.lists} - {before.lists}" for before, after in self._pairs)
        self.header = [*(system.lists for system in systems), *gains]

    def cells(
        self,
        f1: Callable[[System], float],
        gain: Callable[[System, System], Gain] | None = None,
    ) -> list[str | None]:
        return [
            *(f"{100 * f1(system):6.2f}" for system in self._systems),
            *(gain(*pair).in_points() if gain else None for pair in self._pairs),
        ]


def tell_if_no_lists(systems: Iterable[HasLists]) -> None:
    if len({system.lists for system in systems}) == 1:
        tell("There are no lists to compare. Add some with `clicklex build --lists`.")
