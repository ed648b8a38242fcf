"""One log file whose layout is known, and its rows in the shape of a source."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa

from clicklex.errors import FileError
from clicklex.formats.numbers import AmbiguousNumberError, whole_numbers
from clicklex.formats.rows import Table
from clicklex.formats.tables import as_text
from clicklex.inputs.schemas import SCHEMAS, TEXT

# In these a row is a query with its clicks. Every other layout has a macro in macros/logs/layouts.
PLAIN_LAYOUTS = ("counted clicks", "single clicks", "orcas", "result pages")


@dataclass
class ClickLog:
    """A table, its layout, and the position of each column that the layout reads."""

    table: Table
    layout: str
    wanted: dict[str, int]

    @property
    def source(self) -> str:
        """The source that serves its rows."""
        return "click_rows" if self.layout in PLAIN_LAYOUTS else "event_rows"

    def describe(self) -> str:
        """The columns that are read, for the user to check."""
        return ", ".join(self.table.columns[position].strip() for position in self.wanted.values())

    def read(self) -> Iterator[dict[str, pa.ChunkedArray | pa.Array]]:
        """Yield every row, with counts and ranks as numbers. A row with no count is one click."""
        for rows in self.table.read(self.wanted):
            columns = {"line": rows["line"], "problem": rows["problem"]}
            for name in self.wanted:
                is_text = SCHEMAS[self.source].field(name).type == TEXT
                columns[name] = as_text(rows[name]) if is_text else self._numbers(rows, name)
            if "rank" in columns:  # A null rank means a log without ranks.
                columns["rank"] = columns["rank"].fill_null(-1)
            yield columns

    def _numbers(self, rows: pa.Table, name: str) -> pa.ChunkedArray | pa.Array:
        try:
            return whole_numbers(rows[name])
        except AmbiguousNumberError as error:
            cause = (
                f"{name} such as {error} may be thousands or decimals; save them as plain digits"
            )
            raise FileError(self.table.path, cause) from error
