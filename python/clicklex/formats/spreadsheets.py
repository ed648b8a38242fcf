"""Keep a title such as `=1+1` from being run by a spreadsheet, and get it back afterwards."""

import re

# Apostrophes count, so that taking one off again is never wrong. The report's JavaScript uses the
# same pattern.
FORMULA = re.compile(r"^'*[=+\-@＝＋－＠]")


def as_cell(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would take it for a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """The text that `as_cell` was given."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell
