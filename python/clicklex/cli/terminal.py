"""Tables and progress for a person at a terminal. Users' text is never read as markup or codes."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# In a pipe or a file, nothing should be wrapped.
UNLIMITED_WIDTH = 100_000


def say(text: str = "") -> None:
    """Print a line of results."""
    print(plain(text))


def tell(text: str) -> None:
    """Print a message, apart from the results."""
    print("\n".join(map(plain, text.splitlines())), file=sys.stderr)


def plain(value: object) -> str:
    """A value as text that is safe to print: counts grouped, scores rounded, blanks as a dash."""
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:,.3f}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return CONTROL_CHARACTERS.sub(" ", str(value))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print rows under a header, with numbers to the right."""
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, name in enumerate(header):
        is_numeric = any(isinstance(row[position], int | float) for row in rows)
        table.add_column(name, justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    width = None if sys.stdout.isatty() else UNLIMITED_WIDTH
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


@contextmanager
def progress(first_step: str) -> Iterator[Callable[[str], None]]:
    """Give a function that reports the current step: on a spinner, or a line each in a log."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        yield tell
        return
    with console.status(Text(first_step)) as status:
        yield lambda step: status.update(Text(plain(step)))
