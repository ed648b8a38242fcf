"""The setting `memory_limit`, which bounds the whole build, as limits for DuckDB within it."""

import re
from typing import Any

import duckdb

UNITS = {"k": 1, "m": 2, "g": 3, "t": 4, "p": 5}
# With less, a join or a sort of a large log has no room even to spill.
SMALLEST_LIMIT = 2 * 10**9
SMALLEST_MACHINE = 10**9
# dbt, Arrow and the readers, whatever the size of the log.
PYTHON_BYTES = 450 * 10**6
# DuckDB does not count all that it allocates against its limit.
COUNTED_SHARE = 0.7
BYTES_FOR_A_THREAD = 150 * 10**6
# The default leaves the rest to the user's other programs, and to the cache of the disk.
DEFAULT_SHARE = 0.6
DUCKDBS_DEFAULT_SHARE = 0.8


def parse_limit(value: Any) -> str:
    """Check a limit as a user typed it, and raise ValueError with what is expected."""
    text = str(value).strip()
    if text.lower() == "auto":
        return "auto"
    if _bytes(text) < SMALLEST_LIMIT:
        raise ValueError("a size from 2GB up, such as 4GB, or auto")
    return text


def apply_limit(connection: duckdb.DuckDBPyConnection, named_limit: str | None) -> None:
    """Hold a database to its part of the limit."""
    with duckdb.connect() as untouched:  # It finds the memory of this machine, or container.
        [(default,)] = untouched.execute("select current_setting('memory_limit')").fetchall()
    limits = duckdb_limits(named_limit, int(_bytes(default) / DUCKDBS_DEFAULT_SHARE))
    connection.execute(f"set memory_limit = '{limits['memory']} bytes'")
    connection.execute(f"set threads = least(current_setting('threads'), {limits['threads']})")


def duckdb_limits(named_limit: str | None, machine_bytes: int) -> dict[str, int]:
    """The bytes that DuckDB may hold before it spills to disk, and how many threads fit in them."""
    limit = _bytes(named_limit or "") or max(DEFAULT_SHARE * machine_bytes, SMALLEST_LIMIT)
    # The limit may have been remembered from a larger machine.
    limit = min(limit, max(machine_bytes, SMALLEST_MACHINE))
    memory = int((limit - PYTHON_BYTES) * COUNTED_SHARE)
    return {"memory": memory, "threads": memory // BYTES_FOR_A_THREAD}


def _bytes(size: str) -> float:
    """A size such as 4GB or 1.5 GiB, or 0 for anything else."""
    match = re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?) *([kmgtp])(i?)b?", size.lower())
    if not match:
        return 0
    base: int = 1024 if match[3] else 1000
    return float(float(match[1]) * base ** UNITS[match[2]])
