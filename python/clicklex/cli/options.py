"""Options that several commands share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click

from clicklex.cli.terminal import progress, tell
from clicklex.errors import ClicklexError
from clicklex.warehouse.connection import Warehouse
from clicklex.warehouse.database import DEFAULT_WAREHOUSE
from clicklex.workflows import FOLDS

warehouse_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    default=DEFAULT_WAREHOUSE,
    envvar="CLICKLEX_DB",
    show_default=True,
    show_envvar=True,
    help="The warehouse file.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
model_option = click.option(
    "--model",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The model folder.",
)
encoder_option = click.option(
    "--encoder",
    is_flag=False,
    flag_value="all-MiniLM-L6-v2",
    metavar="[NAME|FOLDER]",
    help="Add a pretrained encoder, by default all-MiniLM-L6-v2. Needs the extra `encoder`.",
)
test_option = click.option(
    "--test",
    type=click.Path(path_type=Path),
    help="Labelled utterances to measure on, instead of cross-validating on the warehouse's.",
)
folds_option = click.option(
    "--folds",
    type=click.IntRange(min=2, max=100),
    default=FOLDS,
    show_default=True,
    help="The number of folds, if there is no test file.",
)


parser_option = click.option(
    "--parser",
    is_flag=False,
    flag_value="en_core_web_sm",
    metavar="[NAME|FOLDER]",
    help="Transform utterances with a spaCy dependency parser, by default en_core_web_sm, "
    "for their click features. Needs the extra `spacy`.",
)


def _slots_by_list(_: object, __: object, assignments: Iterable[str]) -> dict[str, list[str]]:
    slots: dict[str, list[str]] = {}
    for assignment in assignments:
        list_name, equals, slot = assignment.rpartition("=")
        if not equals:
            raise ClicklexError(f"--slot takes LIST=SLOT, not {assignment!r}.")
        slots.setdefault(list_name, []).append(slot)
    return slots


slot_option = click.option(
    "--slot",
    "slots",
    multiple=True,
    metavar="LIST=SLOT",
    callback=_slots_by_list,
    help="A slot that holds a list's names, instead of the detected ones. LIST= means none.",
)


def kinds_option(
    kinds: Iterable[str], default: Sequence[str], help_text: str
) -> Callable[[Any], Any]:
    """The kinds of model to measure."""
    return click.option(
        "--kind",
        "kinds",
        type=click.Choice(kinds),
        multiple=True,
        default=default,
        show_default=True,
        help=help_text,
    )


@contextmanager
def opened(db: Path, long_work: str | None = None) -> Iterator[Warehouse]:
    """The warehouse that --db names, for one command, with a spinner for `long_work`."""
    steps = progress(long_work) if long_work else nullcontext(tell)
    with steps as on_step:
        warehouse = Warehouse(db, on_step)
        # Long work opens the file only when it needs to, so that it does not block a build.
        with nullcontext() if long_work else warehouse.connected():
            is_sample = warehouse.is_sample
            yield warehouse
    if is_sample:
        tell("This is the simulated sample.")


def limit_option(default: int | None, help_text: str) -> Callable[[Any], Any]:
    """How many rows to print."""
    rows = click.IntRange(min=1, max=10**9)
    return click.option(
        "--limit", "-n", type=rows, default=default, show_default=True, help=help_text
    )
