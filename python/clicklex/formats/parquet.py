"""Parquet, whose row numbers stand in for line numbers."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.parquet

from clicklex.errors import FileError
from clicklex.formats.rows import numbered
from clicklex.formats.text import open_bytes

MAGIC = b"PAR1"
BATCH_ROWS = 65_536


class ParquetTable:
    """A Parquet file, read a batch at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._open() as file:
            self.columns: list[str] = file.schema_arrow.names
            self._types = file.schema_arrow.types

    def read(self, wanted: Mapping[str, int]) -> Iterator[pa.Table]:
        names = [self.columns[position] for position in wanted.values()]
        for name, position in zip(names, wanted.values(), strict=True):
            if pa.types.is_nested(self._types[position]):
                raise FileError(self.path, f"column {name} holds lists or records, not one value")
        first_row = 1
        with self._open() as file:
            for batch in file.iter_batches(BATCH_ROWS, columns=names, use_threads=False):
                columns = [_plain(batch[name]) for name in names]
                yield numbered(pa.table(columns, names), wanted, first_row)
                first_row += batch.num_rows

    @contextmanager
    def _open(self) -> Iterator[pyarrow.parquet.ParquetFile]:
        with ExitStack() as stack:
            source: IO[bytes] = stack.enter_context(self.path.open("rb"))
            if source.read(len(MAGIC)) != MAGIC:
                # Compressed from outside. Parquet is read from its end, so unpack it first.
                source = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(stack.enter_context(open_bytes(self.path)), source)
            try:
                yield pyarrow.parquet.ParquetFile(source, pre_buffer=False)
            except (pa.ArrowException, OSError) as error:
                raise FileError(self.path, f"is damaged or cut short ({error})") from error


def _plain(column: pa.Array) -> pa.Array:
    """Numbers as they are, and all else as text. Parquet does not check that text is valid."""
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        return column
    text = column.cast(pa.string())
    text.validate(full=True)
    return text
