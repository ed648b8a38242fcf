"""Columns that may count clicks. Where one goes unread, a row is wrongly taken for one click."""

import re

from clicklex.ingest.formats.tables import column_key

OF_CLICKS = re.compile(r"[ck]li(ck|c|que)s(?!ource|ession|tream)|clickcount")
OF_COUNTS = re.compile(
    r"[ck]li(ck|c$|que)|hits$|(?<!ac)(?<!dis)count$|^(cnt|n|weight|total|visits)$"
)
# Names for a click's time, position or user, which are not counts.
OF_SOMETHING_ELSE = re.compile(
    r"time(?!sclick)|date|edat$|^(click)?ts$|rank|pos|index|order|id$|url|link|user|client|type|target|source"
    r"|title|^(session|page|year|month|week|day|hour|ip)$|(results?|words?)count|^unnamed|^$"
)


def is_named_like_a_count(column: str) -> bool:
    key = column_key(column)
    return bool(OF_CLICKS.search(key) or (OF_COUNTS.search(key) and could_be_a_count(column)))


def could_be_a_count(column: str) -> bool:
    """Whether a column of whole numbers with this name may be a click count."""
    return not OF_SOMETHING_ELSE.search(column_key(column))
