"""Short digests that tell whether anything has changed since the last build."""

import hashlib
import json
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa

LARGEST_HASHED_FILE = 16 << 20


def digest(*parts: object) -> str:
    """Sixteen hexadecimal digits for anything that JSON can hold."""
    return _of_bytes(json.dumps(parts).encode())


def file_state(path: Path) -> str:
    """Differs after any write, without reading: unlike the date, ctime cannot be set back."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def file_version(path: Path) -> str:
    """A digest of a small file's content. For a large one, to save time, its size and dates."""
    if path.stat().st_size > LARGEST_HASHED_FILE:
        return file_state(path)
    return _of_bytes(path.read_bytes())


def code_version(folder: Path, *patterns: str) -> str:
    """A digest of the matching source files, so that changed code is applied to old inputs."""
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return digest([file_version(path) for path in paths])


def table_version(table: "pa.Table") -> str:
    """A digest of every value in a table."""
    return digest([_of_bytes(batch.serialize()) for batch in table.to_batches()])


def _of_bytes(content: "bytes | pa.Buffer") -> str:
    return hashlib.sha256(content).hexdigest()[:16]
