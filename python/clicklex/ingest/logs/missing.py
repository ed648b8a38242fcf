"""What becomes of a log that was read before, and is in no file any more."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from clicklex.errors import FileError
from clicklex.ingest import places
from clicklex.ingest.raw import Raw, Record
from clicklex.ingest.request import is_stored
from clicklex.project import PROJECT_FOLDER

ADVICE = (
    "The warehouse may hold the last copy of the clicks. Put back what is gone, or set"
    " missing_logs to keep or drop, as in --set missing_logs=keep. That is remembered."
)
ROWS = """
    with rows as (
        select file_id, query, url, row_count from clicks
        union all
        select file_id, query, url, row_count from events
    )
"""
SUMS = f"{ROWS} select sum(row_count), count(distinct nullif(url, '')) from rows where file_id = ?"
SHARE_THAT_REMAINS = f"""{ROWS}
    select avg(((query, url) in (select (query, url) from rows where file_id = $2))::int)
    from rows where file_id = $1 and query is not null and url is not null
"""


def final_days(paths: list[Path]) -> set[str]:
    """The days of which GA4's own table is among these. It stands over the day's intraday table."""
    return {day for path in paths for day in re.findall(r"events_(\d{8})", str(path))}


def is_intraday(path: Path | str, days: set[str]) -> bool:
    return not days.isdisjoint(re.findall(r"events_intraday_(\d{8})", str(path)))


@dataclass
class MissingLogs:
    """`policy` is the setting `missing_logs`, and `paths` are the files that `patterns` lead to."""

    raw: Raw
    policy: str
    patterns: list[str]
    paths: list[Path]
    notes: list[str] = field(default_factory=list)

    def kept(self, gone: list[Record], new: list[Record]) -> list[Record]:
        """The logs whose clicks stay. `new` are those that have just been read."""
        kept, missing = [], []
        for log in gone:
            if is_stored(log["file"]):
                kept += [log] if log["file"] in self.patterns else []
            elif not self.is_asked_for(log) or self._was_corrected(log, new):
                continue
            elif self.policy == "drop":
                self.notes.append(f"{log['file']} is gone, and its clicks were dropped.")
            elif self.policy == "keep" or log["is_missing"] or _is_from_older_format(log):
                kept.append(log | {"is_missing": True})
            else:
                missing.append(log["file"])
        if missing:
            others = f" So are {len(missing) - 1:,} more." if len(missing) > 1 else ""
            cause = f"was read before and is gone, or holds other rows now.{others} {ADVICE}"
            raise FileError(missing[0], cause)
        return kept

    def is_asked_for(self, log: Record) -> bool:
        """Naming other logs drops this one, unless they look like an expanded `*.csv`."""
        path = Path(log["file"])
        if path.is_relative_to(PROJECT_FOLDER / "seeds") or (
            "intraday" in log["file"] and is_intraday(path, final_days(self.paths))
        ):
            return False
        if any(places.covers(pattern, log["file"]) for pattern in self.patterns):
            return True
        if path.exists() or not self.patterns:
            return False
        return self.policy == "keep" or any(each.parent == path.parent for each in self.paths)

    def _was_corrected(self, log: Record, new: list[Record]) -> bool:
        """Whether one of the new logs stands for this one."""
        if _is_from_older_format(log) and self._ask(SUMS, log) in [self._ask(SUMS, n) for n in new]:
            return True
        successor = next((each for each in new if each["file"] == log["file"]), None)
        if successor is None or log["is_missing"]:
            return False
        # A rotated log, or an export of the last week, has the old name and other days.
        days = "select day from log_days where file_id = ?"
        if old_days := set(self._ask(days, log)):
            return old_days <= set(self._ask(days, successor))
        [(share,)] = self._ask(SHARE_THAT_REMAINS, log, successor)
        if share is None or share >= 0.5 or _is_from_older_format(log):
            return True
        if self.policy == "stop":
            self.notes.append(
                f"{log['file']} holds other rows now, which replace the earlier ones. To add them"
                " up, give each export a name of its own, or set missing_logs=keep."
            )
        return self.policy != "keep"

    def _ask(self, query: str, *logs: Record) -> list[Any]:
        return self.raw.execute(query, *(log["file_id"] for log in logs)).fetchall()


def _is_from_older_format(log: Record) -> bool:
    """Older formats kept no checksum, so a renamed log is recognised by its totals."""
    return log["state"] is None
