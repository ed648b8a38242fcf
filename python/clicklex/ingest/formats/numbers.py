"""Numbers as spreadsheets write them: 1234, 1,234, 1 234, 1234.0 or 1.234E+03."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation

import pyarrow as pa
import pyarrow.compute as pc

GROUPED = re.compile(r"[1-9]\d{0,2}([,.'’ ])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,]0+)?")
THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
TRUTHS = {"true": 1, "t": 1, "yes": 1, "false": 0, "f": 0, "no": 0}
LARGEST = 2**63 - 1


class AmbiguousNumberError(ValueError):
    """A point that may group thousands or start the decimals."""


def fraction(spelling: str) -> float | None:
    """A small number such as 0.25, 0,25 or 25%, or None for anything else."""
    plain = unicodedata.normalize("NFKC", spelling).replace(",", ".")
    try:
        return float(plain.removesuffix("%")) / (100 if plain.endswith("%") else 1)
    except ValueError:
        return None


def whole_numbers(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    """A column as 64-bit integers, null wherever it holds anything else."""
    try:
        return column.cast(pa.int64())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        pass
    if pa.types.is_floating(column.type):  # Here a point never groups thousands.
        column = pc.if_else(pc.equal(pc.trunc(column), column), column, None)
    encoded = column.cast(pa.string()).combine_chunks().dictionary_encode()
    spellings = [unicodedata.normalize("NFKC", s).strip() for s in encoded.dictionary.to_pylist()]
    # Beside plain digits such as 12, 1.234 must be thousands: a decimal format would write 12.000.
    if not any(spelling.isdigit() for spelling in spellings):
        for spelling in filter(THOUSANDS_OR_DECIMALS.fullmatch, spellings):
            raise AmbiguousNumberError(spelling)
    return pa.array(map(_whole_number, spellings), pa.int64()).take(encoded.indices)


def _whole_number(spelling: str) -> int | None:
    if spelling.lower() in TRUTHS:
        return TRUTHS[spelling.lower()]
    if grouped := GROUPED.fullmatch(spelling):
        spelling = spelling.replace(grouped[1], "")
    try:
        number = Decimal(spelling.replace(",", "."))
    except InvalidOperation:
        return None
    if not number.is_finite():
        return None
    number = max(Decimal(-LARGEST), min(number, Decimal(LARGEST)))
    return int(number) if number == int(number) else None
