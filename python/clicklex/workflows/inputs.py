"""Check and convert the arguments of training and evaluation."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

import pandas as pd

from clicklex.errors import ClicklexError, FileError
from clicklex.text.encoder import Encoder

Test: TypeAlias = str | PathLike[str] | pd.DataFrame | None

CHART_SUFFIXES = (".png", ".svg", ".pdf")


def open_encoder(name: str | None) -> Encoder | None:
    return Encoder.open(name) if name else None


@contextmanager
def as_file(test: Test) -> Iterator[Path | None]:
    """A test set as a file, so that a data frame gets the same readers and checks."""
    if not isinstance(test, pd.DataFrame):
        yield None if test is None else Path(test)
        return
    with TemporaryDirectory() as folder:
        test.to_parquet(path := Path(folder, "test.parquet"), index=False)
        yield path


def name_of(test: Test, otherwise: str) -> str:
    """A test set's name, for messages."""
    if isinstance(test, pd.DataFrame):
        return "a data frame"
    return otherwise if test is None else str(test)


def check_chart_name(out: str | PathLike[str] | None) -> None:
    if out and Path(out).suffix.lower() not in CHART_SUFFIXES:
        raise FileError(Path(out), f"a chart's name ends in one of {', '.join(CHART_SUFFIXES)}")


def distinct(names: str | Sequence[str]) -> list[str]:
    """One name or several, each once."""
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


def chosen_kinds(kinds: str | Sequence[str], known: Collection[str]) -> list[str]:
    chosen = distinct(kinds)
    if not chosen or not set(chosen) <= set(known):
        raise ClicklexError(f"The kinds are {', '.join(known)}, not {kinds!r}.")
    return chosen


def checked_folds(folds: int) -> int:
    if folds < 2:
        raise ClicklexError(f"It takes 2 folds or more, not {folds}.")
    return folds
