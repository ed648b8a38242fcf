"""Write a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from clicklex.errors import FileError

# A DuckDB file has these bytes after the checksum that it starts with.
DUCKDB_MAGIC = b"DUCK"
STANDARD_STREAMS = (1, 2)


def write_output(path: str | os.PathLike[str], content: bytes, inputs: Iterable[Path]) -> None:
    """Write the file that a user named, but never over one of the warehouse's `inputs`."""
    if str(path).endswith("/"):
        raise FileError(str(path), "names a folder. Name a file in it.")
    path = Path(path)
    if path.is_file() and any(each.exists() and each.samefile(path) for each in inputs):
        raise FileError(path, "is an input of the warehouse, and would be lost. Name another.")
    write_whole(path, content)


def write_whole(path: Path, content: bytes) -> None:
    """Make this the file's content in one step. On any failure, an earlier file stays as it was.

    A link is followed. A pipe or a device, such as /dev/stdout, is written to and never replaced.
    A warehouse is refused.
    """
    try:
        if _is_database(path):
            raise FileError(path, "is a warehouse, which would be lost. Name another file.")
        if (descriptor := _standard_stream(path)) is not None:
            # Opening it again by name would empty a file that the shell is appending to.
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(content)
        elif path.exists() and not path.is_file():
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(path, f"cannot be written ({error.strerror})") from error


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(16)
    # A small number follows, the version. Text that says DUCK in that place has no zero bytes.
    return start[8:12] == DUCKDB_MAGIC and start.endswith(b"\0")


def _standard_stream(path: Path) -> int | None:
    for descriptor in STANDARD_STREAMS:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _replace(path: Path, content: bytes) -> None:
    unfinished = path.with_name(f".clicklex-{secrets.token_hex(8)}.part")
    try:
        with unfinished.open("xb") as file:
            if path.exists():
                shutil.copymode(path, unfinished)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
