"""A finished export, with the reasons for what it leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from clicklex.errors import ClicklexError
from clicklex.files import write_output

EXAMPLE_COUNT = 3
EXAMPLE_LENGTH = 40


class LeftOut(NamedTuple):
    """How many entries one reason kept out, and the best few of them."""

    reason: str
    total: int
    examples: Sequence[str] = ()

    def __str__(self) -> str:
        shown = ", ".join(repr(example[:EXAMPLE_LENGTH]) for example in self.examples)
        more = ", ..." if self.total > len(self.examples) else ""
        return f"{self.total:,} {self.reason}" + (f": {shown}{more}" if shown else "")


@dataclass(frozen=True)
class Export:
    """A file's `content`, which holds `kept` entries. `notes` say what its reader needs."""

    content: bytes
    kept: int
    left_out: Sequence[LeftOut]
    notes: Sequence[str]
    inputs: Sequence[Path]

    def save(self, path: str | PathLike[str]) -> None:
        """Write the file, whole or not at all, and never over what the warehouse was built from."""
        write_output(path, self.content, self.inputs)


def check_options(min_weight: float | None, limit: int | None) -> None:
    """Refuse a threshold or a limit that is out of range."""
    if min_weight is not None and not 0 <= min_weight <= 1:
        raise ClicklexError(f"The least weight is a number from 0 to 1, not {min_weight}.")
    if limit is not None and limit < 1:
        raise ClicklexError(f"The limit is 1 or more, not {limit}.")


def nothing_left(subject: str, left_out: Sequence[LeftOut]) -> ClicklexError:
    """The error for an empty export, which would replace a good file and break some readers."""
    reasons = "".join(f"\n  {each}" for each in left_out)
    return ClicklexError(f"Nothing is left of {subject}, so nothing was written.{reasons}")
