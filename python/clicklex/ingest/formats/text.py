"""Text files, compressed or not, as blocks of whole UTF-8 lines."""

import codecs
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, BinaryIO

from isal import isal_zlib
from xopen import xopen

from clicklex.errors import FileError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

BLOCK_BYTES = 2 << 20
HEAD_BYTES = 4 << 20
MAX_LINE_BYTES = 16 << 20
MAX_DOCUMENT_BYTES = 100 * 10**6
USUAL_ENCODINGS = ["utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# Central European and Turkish. In text with few accents, chardet mistakes Windows-1252 for these.
ACCENTED_ENCODINGS = ["cp1250", "cp1254"]
OTHER_ENCODINGS = [
    "cp1251",
    "cp1253",
    "cp1255",
    "cp1256",
    "gb18030",
    "big5",
    "cp932",
    "euc_jp",
    "cp949",
]
# A word of another script. Without one, chardet takes "Déjà Vu" for Cyrillic.
OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{3}")
_NAMED_ENCODING: ContextVar[str | None] = ContextVar("encoding", default=None)
# The first byte of an accented letter in UTF-8, at the end of a field.
HALF_A_LETTER = re.compile(rb'\xc3(?=[\t,;|"\r\n])')
UNPACKING_ERRORS: tuple[Any, ...] = (
    EOFError,
    isal_zlib.error,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
)


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """Open a file, unpacking it on the way, and report any failure to read it by name."""
    try:
        with xopen(path, "rb", threads=0) as stream:
            yield stream
    except PermissionError as error:
        raise FileError(path, "no permission to read it") from error
    except (OSError, *UNPACKING_ERRORS) as error:
        raise FileError(path, f"is damaged or cut short ({error})") from error


@contextmanager
def named_encoding(name: str | None) -> Iterator[None]:
    """In this block, read files that are not Unicode in the given encoding, unless it is `auto`."""
    token = _NAMED_ENCODING.set(None if name == "auto" else name)
    try:
        yield
    finally:
        _NAMED_ENCODING.reset(token)


def _is_utf8(head: bytes) -> bool:
    """Allow a few broken characters: logs truncate queries, which misleads every detector."""
    text = head.decode(errors="replace")
    if broken := text.count("\ufffd"):
        intact = len(text) - len(text.encode("ascii", "ignore")) - broken
        return broken - head.count("\ufffd".encode()) - len(HALF_A_LETTER.findall(head)) <= intact
    return "\0" not in text[:2]  # Else it is UTF-16 with no mark.


def _other_encoding(head: bytes) -> str | None:
    import chardet  # Most files are UTF-8.

    lines = head.splitlines()
    has_many_accents = sum(not line.isascii() for line in lines) >= max(len(lines) / 4, 10)
    encodings = [
        *USUAL_ENCODINGS,
        *(ACCENTED_ENCODINGS if has_many_accents else []),
        *(OTHER_ENCODINGS if OTHER_SCRIPT.search(head) else []),
    ]
    detected = chardet.detect(
        head, include_encodings=encodings, max_bytes=HEAD_BYTES, compat_names=False
    )["encoding"]
    return detected if "utf" in str(detected) else _NAMED_ENCODING.get() or detected


class TextFile:
    """A text file whose encoding is judged by its first few megabytes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Known once `blocks` has reached the end.
        self.ends_mid_line = False
        with open_bytes(path) as stream:
            head = stream.read(HEAD_BYTES)
        if len(head) == HEAD_BYTES:
            # Cut between characters: at a line end, on the even offset that UTF-16 needs.
            head = head[: (max(head.rfind(b"\n"), head.rfind(b"\r")) + 1) & ~1] or head
        encoding = "utf-8" if _is_utf8(head) else _other_encoding(head)
        if encoding is None:
            raise FileError(path, "is not text. If it is, name its encoding: encoding=cp1252")
        self.encoding = encoding

    @cached_property
    def first_lines(self) -> list[str]:
        """Enough of the file to find its header and to see what its columns hold."""
        lines = next(self.blocks(), b"")[: 1 << 18].splitlines()[:200]
        return [line.decode(errors="replace") for line in lines]

    def blocks(self) -> Iterator[bytes]:
        """Yield the file as UTF-8, each block ending where a line ends."""
        unfinished, self.ends_mid_line = b"", False
        for chunk, next_chunk in pairwise(chain(filter(None, self._chunks()), [b""])):
            # A carriage return at the very end may be half of a Windows line end.
            end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
            # The last line stays with the others: 1.234 is read by the numbers beside it.
            if end and next_chunk:
                yield b"".join((unfinished, memoryview(chunk)[:end]))
                unfinished, chunk = b"", chunk[end:]
            unfinished += chunk
            if len(unfinished) > MAX_LINE_BYTES:
                raise FileError(self.path, f"has a line of more than {MAX_LINE_BYTES >> 20} MB")
        if unfinished:
            self.ends_mid_line = not unfinished.endswith((b"\r", b"\n"))
            yield unfinished if unfinished.endswith(b"\n") else unfinished + b"\n"

    def text(self) -> str:
        """The whole file, for formats that are documents rather than rows."""
        content = bytearray()
        for block in self.blocks():
            content += block
            if len(content) > MAX_DOCUMENT_BYTES:
                cause = f"is over {MAX_DOCUMENT_BYTES // 10**6} MB, too large to be read whole"
                raise FileError(self.path, f"{cause}; split it, or save it as JSON Lines or CSV")
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        try:
            return content.decode().removesuffix("\n")
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise FileError(self.path, "is not valid UTF-8", line) from error

    def _chunks(self) -> Iterator[bytes]:
        with open_bytes(self.path) as stream:
            chunks = iter(partial(stream.read, BLOCK_BYTES), b"")
            if self.encoding != "utf-8":
                chunks = map(str.encode, codecs.iterdecode(chunks, self.encoding, "replace"))
            yield next(chunks, b"").removeprefix(codecs.BOM_UTF8)
            yield from chunks
