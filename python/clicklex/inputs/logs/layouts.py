"""Click logs: which layout a file has, and its rows in one common shape."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

import pyarrow as pa

from clicklex.errors import FileError
from clicklex.formats.delimited import DelimitedTable, possible_headers
from clicklex.formats.numbers import AmbiguousNumberError, whole_numbers
from clicklex.formats.rows import Table
from clicklex.formats.tables import as_text, column_key, find_columns, match_columns, open_table
from clicklex.text.normalize import normalize


def _names(words: str) -> list[str]:
    return words.split()


COLUMNS = {
    "query": _names(
        "query search_query search_term user_query query_text keyword keywords search_terms"
        " search_keyword search_phrase search_string search_text query_string queries top_queries"
        " search term q"
    ),
    "url": _names(
        "url click_url clicked_url landing_page landing_url page page_url result_url target_url"
        " destination_url document_url page_location link href uri page_path path target"
        " destination item_id product_id object_id document_id doc_id sku item host domain site"
    ),
    "clicks": _names(
        "clicks click_count clicks_count n_clicks num_clicks total_clicks url_clicks clicked click"
        " is_clicked is_click count count_star cnt frequency freq hits n"
    ),
    "rank": _names("rank position pos desktop_pos result_rank serp_position rank_absolute ranking"),
    "category": _names("category page_category item_category product_category"),
    # Written by `query_url_clicks`, so that a copy of that table is a log like its sources.
    "anonymized_clicks": ["anonymized_clicks"],
}
ACTION_COLUMNS = _names("action action_name event event_name event_type")
ORCAS_COLUMNS = ["qid", "query", "did", "url"]
ORCAS_ROW = re.compile(r"\d\S*\n.*\nD\d+\n\S*[/.].*")
CLICK_EVENT_COLUMN = re.compile(
    r"click|session|visitor|user(?!query)|client|customer|account|anon|event|^(uid|ip|deviceid)$"
)


@dataclass
class ClickLog:
    """One log file: its layout, and where its columns are."""

    table: Table
    layout: str
    wanted: dict[str, int]

    def describe(self) -> str:
        """The columns that are read, for the user to check."""
        return ", ".join(self.table.columns[position].strip() for position in self.wanted.values())

    def read(self) -> Iterator[dict[str, pa.ChunkedArray | pa.Array]]:
        """Yield every row, with counts and ranks as numbers. A row with no count is one click."""
        for rows in self.table.read(self.wanted):
            columns = {"line": rows["line"], "problem": rows["problem"]}
            for name in self.wanted:
                is_text = name in ("query", "url", "category")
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


def open_click_log(path: Path, is_from_folder: bool) -> ClickLog | None:
    """Work out a log's layout. None is a table in a folder of logs that is plainly no log."""
    table = open_table(path, lambda header: {"query", "url"} <= set(match_columns(header, COLUMNS)))
    found = match_columns(table.columns, COLUMNS)
    if not {"query", "url"} <= set(found) and isinstance(table, DelimitedTable):
        for first_row in possible_headers(table.file):
            cells = [cell.strip() for cell in first_row.columns]
            if ORCAS_ROW.fullmatch("\n".join(cells[:4])) and not any(cells[4:]):
                table = replace(first_row, columns=ORCAS_COLUMNS, skipped_lines=0)
                break
        else:
            if is_from_folder and _is_side_table(table, found):
                return None

    if isinstance(table, DelimitedTable):
        table = replace(table, keeps_stray_quotes=False)
    wanted = find_columns(table, COLUMNS, required=["query", "url"])
    keys = [column_key(column) for column in table.columns]
    _check_counts(table, wanted, keys)
    if "clicks" in wanted:
        layout = "counted clicks"
    elif keys[:4] == ORCAS_COLUMNS:
        layout = "orcas"
    elif "rank" in wanted and _holds_result_pages(table, wanted, keys):
        layout = "result pages"
    else:
        layout = "single clicks"
    if layout != "result pages":
        wanted.pop("rank", None)
    return ClickLog(table, layout, wanted)


def _holds_result_pages(table: Table, wanted: dict[str, int], keys: list[str]) -> bool:
    """Whether ranks are of results that were shown, or of where somebody clicked.

    It matters for privacy too: only result pages are exempt from `min_shared_clicks`.
    """
    if any(map(CLICK_EVENT_COLUMN.search, keys)):
        return False
    # A crawl has several ranks for nearly every query. A click log has one for most.
    ranks_of: dict[str, set[object]] = defaultdict(set)
    normalized = cache(normalize)  # Each query comes once for every result.
    for rows in islice(table.read(wanted), 2):
        queries, urls, ranks = (
            as_text(rows[name]).to_pylist() for name in ("query", "url", "rank")
        )
        for query, url, rank in zip(queries, urls, ranks, strict=True):
            if query and url:
                ranks_of[normalized(query)].add(rank)
    return sum(len(ranks) > 1 for ranks in ranks_of.values()) > 0.7 * len(ranks_of)


def _is_side_table(table: DelimitedTable, found: dict[str, int]) -> bool:
    """Whether a table, such as labels for a log's queries, has no trace of a click in it."""
    lines = table.file.first_lines
    addresses = sum(bool(re.search(r"/|\w\.[a-z]{2}", line)) for line in lines)
    return addresses < len(lines) / 3 and not {"url", "clicks", "rank"} & set(found)


def _check_counts(table: Table, wanted: dict[str, int], keys: list[str]) -> None:
    """Stop where taking each row for one click would give wrong counts."""
    if "clicks" in wanted:
        return
    for column, key in zip(table.columns, keys, strict=True):
        if re.search(r"[ck]li(ck|c|que)s|clickcount|^(weight|total|visits)$", key):
            raise FileError(
                table.path, f"if column {column} counts clicks, name it clicks; if not, remove it"
            )
    for position in match_columns(table.columns, {"action": ACTION_COLUMNS}).values():
        for rows in islice(table.read({"action": position}), 1):
            actions = as_text(rows["action"]).drop_null().unique().to_pylist()
            if any(action and "click" not in action.lower() for action in actions):
                cause = f"column {table.columns[position]} has other events than clicks"
                raise FileError(table.path, f"{cause}; keep only the rows that are clicks")
    if "impressions" in keys and "rank" not in wanted:
        raise FileError(table.path, "has impressions but no clicks column")
