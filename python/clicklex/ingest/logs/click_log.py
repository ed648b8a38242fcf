"""One log file whose layout is known, and its rows in the shape of a source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from clicklex.errors import FileError
from clicklex.ingest.formats import dates
from clicklex.ingest.formats.numbers import AmbiguousNumberError, whole_numbers
from clicklex.ingest.formats.rows import Table
from clicklex.ingest.formats.tables import as_text

# What a layout may give for a row.
TEXTS = (
    *("query", "url", "category", "title", "user", "session", "problem"),
    *("action", "query_id", "referrer", "search_type", "message", "message_type", "agent"),
)
NUMBERS = (
    *("line", "clicks", "rank", "date", "is_withheld", "status"),
    *("anonymized_clicks", "uncounted_clicks", "anonymous_searches"),
)
# Which sql/rules_*.sql says what a layout's rows mean, if not the plain one.
RULES = {"access log": "access_log", "ga4": "ga4", "ubi": "signals", "signals": "signals"}
# In these a click has to be linked to its search, which may be in another file.
LINKED_LAYOUTS = ("ga4", "ubi", "signals")
# A log is refused early if most of this many first rows are unreadable.
FIRST_ROWS_CHECKED = 100_000
# The default row limits of APIs and spreadsheets. A log of exactly that size may be truncated.
ROW_CAPS = {
    "search console": (1_000, 5_000, 10_000, 25_000, 50_000, 100_000),
    "ubi": (500, 1_000, 10_000),
}
FULL_SHEETS = (65_535, 1_048_575)
# How databases and data frames write "no URL", and the header again where files were joined.
PLACEHOLDERS = ["null", "\\n", "none", "nan", "na", "n/a", "#n/a", "<na>", "-", "(not set)", "url"]


@dataclass
class ClickLog:
    """A table, its layout, and the position of each column that the layout reads."""

    table: Table
    layout: str
    wanted: dict[str, int]
    # Whether 01/02/2026 is in February. None until the log's other dates or the user tell.
    is_day_first: bool | None = None
    # Anything that the user should know about how it was read.
    note: str | None = None
    # In an access log, the parameter that holds the query, if the user has named it.
    parameter: str | None = None

    @property
    def has_people(self) -> bool:
        return "user" in self.wanted or "session" in self.wanted

    def describe(self) -> str:
        """The columns that are read, for the user to check."""
        columns = [self.table.columns[position].strip() for position in self.wanted.values()]
        return ", ".join([*columns, self.parameter] if self.parameter else columns)

    def read(self) -> Iterator[dict[str, pa.ChunkedArray | pa.Array]]:
        """Yield every row, with counts and ranks as numbers, and dates as microseconds."""
        row_count = unreadable_count = 0
        for rows in self.table.read(self.wanted):
            columns = {"line": rows["line"], "problem": rows["problem"]}
            for name in self.wanted:
                if name == "date":
                    columns[name] = self._moments(rows[name])
                else:
                    is_text = name in TEXTS
                    columns[name] = as_text(rows[name]) if is_text else self._numbers(rows, name)
            if "url" in columns:
                columns["url"] = _without_placeholders(columns["url"])
            for name in ("url", "referrer") if self.parameter else ():
                named = rf"([?&#]){re.escape(str(self.parameter))}="
                columns[name] = pc.replace_substring_regex(columns[name], named, r"\1search_query=")
            if "rank" in columns:  # A null rank means a log without ranks.
                columns["rank"] = columns["rank"].fill_null(-1)
            row_count += len(rows)
            if row_count - len(rows) < FIRST_ROWS_CHECKED:
                is_unreadable = _is_unreadable(columns)
                unreadable_count += pc.sum(is_unreadable).as_py() or 0
                if row_count >= FIRST_ROWS_CHECKED and unreadable_count > row_count / 2:
                    self._refuse(rows.filter(is_unreadable), unreadable_count, row_count)
            yield columns
        if row_count in (*ROW_CAPS.get(self.layout, ()), *FULL_SHEETS):
            cut = f"it has exactly {row_count:,} rows, so the export may have been cut short there."
            self._add_note(f"{cut} If so, get the rest too.")

    def _add_note(self, note: str) -> None:
        self.note = f"{self.note}\n  {note}" if self.note else note

    def _refuse(self, unreadable: pa.Table, unreadable_count: int, row_count: int) -> None:
        cause = f"{unreadable_count:,} of its first {row_count:,} rows cannot be read."
        for row in unreadable.slice(0, 1).to_pylist():
            problem = row["problem"] or "the click count is not a whole number from 0 up"
            cause += f" One is line {row['line']}: {problem}."
        raise FileError(self.table.path, cause)

    def _moments(self, column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
        if (
            self.is_day_first is None
            and "date_order" not in str(self.note)
            and dates.may_be_either_way(column)
        ):
            every_row = self.table.read({"date": self.wanted["date"]})
            self.is_day_first = dates.is_day_first(rows["date"] for rows in every_row)
            if self.is_day_first is None:
                self._add_note(
                    "its dates may have the day or the month first, so they were not read."
                    " Set date_order to dmy or mdy."
                )
        moments = dates.as_moments(column, self.is_day_first)
        if self.layout == "ga4" and moments.null_count:
            # Stamps that were shifted to hide the date still put searches and clicks in order.
            return pc.coalesce(moments, whole_numbers(column))
        return moments

    def _numbers(self, rows: pa.Table, name: str) -> pa.ChunkedArray | pa.Array:
        try:
            return whole_numbers(rows[name])
        except AmbiguousNumberError as error:
            cause = (
                f"{name} such as {error} may be thousands or decimals; save them as plain digits"
            )
            raise FileError(self.table.path, cause) from error


def _without_placeholders(urls: pa.ChunkedArray) -> pa.ChunkedArray:
    if (pc.min(pc.binary_length(urls)).as_py() or 0) > max(map(len, PLACEHOLDERS)):
        return urls
    return pc.if_else(pc.is_in(pc.ascii_lower(urls), pa.array(PLACEHOLDERS)), "", urls)


def _is_unreadable(columns: dict[str, pa.ChunkedArray | pa.Array]) -> pa.ChunkedArray:
    has_problem = pc.is_valid(columns["problem"])
    if not {"clicks", "query", "url"} <= columns.keys():
        return has_problem
    # A row that lacks its query or its URL needs no count.
    is_pair = pc.and_(*(pc.not_equal(columns[name], "") for name in ("query", "url")))
    has_bad_count = pc.and_(is_pair, pc.less(columns["clicks"].fill_null(-1), 0))
    return pc.or_(has_problem, has_bad_count.fill_null(False))
