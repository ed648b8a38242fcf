"""Keep a title such as `=1+1` from being run by a spreadsheet, and get it back afterwards."""

import re
from typing import Any

# Text such as '=x is escaped too, so that removing one apostrophe always restores the original.
# The report's JavaScript uses the same pattern.
FORMULA = re.compile(r"^'*[=+\-@＝＋－＠]")


def as_cell(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would take it for a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """The text that `as_cell` was given."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def from_cells(column: Any) -> Any:
    """`from_cell` for a whole column of Arrow's."""
    import pyarrow.compute as pc  # An export does without it, and starts sooner.

    is_guarded = pc.match_substring_regex(column, FORMULA.pattern)
    return pc.if_else(
        is_guarded, pc.replace_substring_regex(column, "^'", "", max_replacements=1), column
    )
