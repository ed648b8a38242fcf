"""Print tables, JSON and progress. Users' text is never read as markup or escape codes."""

import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# In a pipe or a file, nothing should be wrapped.
UNLIMITED_WIDTH = 100_000

Result = TypeVar("Result")


def show(result: Result, as_json: bool, print_text: Callable[[Result], None]) -> None:
    """Print a command's result as JSON or as text, and then its `notes`, if it has any."""
    if as_json:
        print_json(result)
    else:
        print_text(result)
    sys.stdout.flush()
    for note in result.get("notes", ()) if isinstance(result, dict) else ():
        tell(note)


def print_json(result: object) -> None:
    """Print one line of JSON. It is ASCII, so it cannot hold escape codes."""
    print(json.dumps(_json_value(result), default=str))


def _json_value(value: Any) -> Any:
    """A data frame is an array of its rows, and a figure that is missing is null."""
    if hasattr(value, "to_dict"):
        value = value.to_dict("records")
    if isinstance(value, dict):
        return {key: _json_value(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_json_value, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


def say(text: str = "") -> None:
    """Print a line of results, to standard output."""
    print(plain(text))


def tell(text: str) -> None:
    """Print a message, to standard error."""
    print("\n".join(map(plain, text.splitlines())), file=sys.stderr)


def plain(value: object) -> str:
    """A value as text that is safe to print: counts grouped, scores rounded, blanks as a dash."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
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


def print_records(rows: Sequence[Mapping[str, object]]) -> None:
    """Print dicts as a table, with their keys as its header."""
    if rows:
        print_table(list(rows[0]), [list(row.values()) for row in rows])


def print_frame(header: Sequence[str], frame: Any) -> None:
    """Print a data frame's rows under a header."""
    print_table(header, frame.itertuples(index=False))


@contextmanager
def progress(first_step: str) -> Iterator[Callable[[str], None]]:
    """Give a function that reports the current step: on a spinner, or a line each in a log."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        yield tell
        return
    with console.status(Text(first_step)) as status:
        yield lambda step: status.update(Text(plain(step)))
