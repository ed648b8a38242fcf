"""Dates and times as people and programs spell them, as microseconds since 1970."""

import datetime
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from dateutil import parser

SECOND = 10**6
DAY = 86_400 * SECOND
# Anything else is a placeholder such as 1970-01-01 or 9999-12-31, or no date at all.
EARLIEST, YEARS_AHEAD = (1990 - 1970) * 365 * DAY, 5
SPREADSHEET_DAYS_BEFORE_1970 = 25_569
CLOCK = (
    r"(?i)[T :,]*\b(?:at )?(?P<clock>\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?:\s*[ap]m)?)(?:[^:\d].*)?$"
)
IN_NUMBERS = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d\d|\d{4})")
# Two defaults for dateutil that differ in every field. See `_day`.
DEFAULTS = datetime.datetime(2001, 1, 1), datetime.datetime(2002, 2, 2)

Column: TypeAlias = pa.ChunkedArray | pa.Array


def as_moments(column: pa.ChunkedArray, is_day_first: bool | None) -> Column:
    """Null where a cell is no date. With `is_day_first` unknown, so is 01/02/2026.

    A time is taken as the clock showed it, whatever zone is named after it.
    """
    if not pa.types.is_string(column.type):
        moments = _from_numbers(column)
    else:
        texts = pc.if_else(pc.equal(column, ""), None, column)
        try:
            moments = _from_iso(texts)
        except pa.ArrowInvalid:
            moments = _from_any_text(pc.utf8_trim_whitespace(texts), is_day_first)
    latest = int(time.time()) * SECOND + YEARS_AHEAD * 365 * DAY
    is_likely = pc.and_(pc.greater(moments, EARLIEST), pc.less(moments, latest))
    return pc.if_else(is_likely, moments, None)


def may_be_either_way(column: pa.ChunkedArray) -> bool:
    """Whether it has dates such as 01/02/2026, in which either number may be the day."""
    return pa.types.is_string(column.type) and bool(
        pc.any(pc.match_substring_regex(column[:1000], r"^\s*\d\d?[/-]\d\d?[/-]\d\d")).as_py()
    )


def is_day_first(columns: Iterable[pa.ChunkedArray]) -> bool | None:
    """Whether days come before months, judged by the first number over 12. Else None."""
    for column in columns:
        for day in pc.unique(_without_clocks(column)).drop_null().to_pylist():
            numbers = IN_NUMBERS.fullmatch(day.strip())
            if numbers and max(int(numbers[1]), int(numbers[3])) > 12:
                return int(numbers[1]) > 12
    return None


def _from_iso(texts: pa.ChunkedArray) -> Column:
    with suppress(pa.ArrowInvalid):
        return texts.cast(pa.timestamp("us")).cast(pa.int64())
    with suppress(pa.ArrowInvalid):
        return _from_numbers(texts.cast(pa.float64()))
    return pc.utf8_slice_codeunits(texts, 0, 19).cast(pa.timestamp("us")).cast(pa.int64())


def _from_numbers(column: Column) -> Column:
    """A spreadsheet's serial number, 20260301, or seconds to nanoseconds since 1970."""
    numbers = column.cast(pa.float64(), safe=False).fill_null(0).to_numpy()
    numbers = np.where((numbers > 0) & (numbers < 4e18), numbers, 0)
    moments = np.select(
        [numbers < 1e5, numbers < 1e11, numbers < 1e14, numbers < 1e17],
        [(numbers - SPREADSHEET_DAYS_BEFORE_1970) * DAY, numbers * 1e6, numbers * 1e3, numbers],
        numbers / 1e3,
    ).astype(np.int64)
    is_in_digits = (numbers > 19e6) & (numbers < 21e6)
    if not is_in_digits.any():
        return pa.array(moments)
    days = _each_once(pa.array(numbers.astype(np.int64), mask=~is_in_digits), _day_in_digits)
    return pc.if_else(is_in_digits, days, moments)


def _from_any_text(texts: pa.ChunkedArray, is_day_first: bool | None) -> Column:
    """Days and times of day are few, so each is parsed once."""
    is_number = pc.match_substring_regex(texts, r"^\d+(\.\d+)?$")
    numbers = _from_numbers(pc.if_else(is_number, texts, None))
    texts = pc.replace_substring_regex(pc.if_else(is_number, None, texts), r"(\d)T(\d)", r"\1 \2")
    days = _each_once(_without_clocks(texts), partial(_day, is_day_first=is_day_first))
    clocks = pc.struct_field(pc.extract_regex(texts, CLOCK), "clock")
    times = _each_once(pc.replace_substring_regex(clocks, r"[.,]\d+", ""), _time_of_day)
    return pc.if_else(is_number, numbers, pc.add(days, times.fill_null(0)))


def _without_clocks(texts: Column) -> Column:
    # An access log has a colon between the year and the hour, and `date` puts the year last.
    texts = pc.replace_substring_regex(texts, r"(\d{4}):(\d\d:)", r"\1 \2")
    texts = pc.replace_substring_regex(texts, r"(\d\d:\d\d:\d\d)( [A-Z]+)? (\d{4})$", r"\3 \1")
    return pc.replace_substring_regex(texts, CLOCK, "")


def _each_once(column: Column, parse: Callable[..., int | None]) -> Column:
    values = pc.unique(column).drop_null()
    parsed = pa.array(map(parse, values.to_pylist()), pa.int64())
    return parsed.take(pc.index_in(column, values))


def _day_in_digits(number: int) -> int | None:
    return _day(str(number), is_day_first=False)


def _day(text: str, is_day_first: bool | None) -> int | None:
    text = re.sub(r"\s*[年月년월]\s*", "-", text).rstrip("日일. ")
    if numbers := IN_NUMBERS.fullmatch(text):
        is_day_first = True if numbers[2] == "." else is_day_first
        if is_day_first is None:
            return None
    try:
        first, second = (
            parser.parse(text[:60], default=default, dayfirst=bool(numbers and is_day_first))
            for default in DEFAULTS
        )
    except (ValueError, OverflowError):
        return None
    # The parser fills in what the text lacks, so two defaults show whether it names a whole day.
    return (first.date() - datetime.date(1970, 1, 1)).days * DAY if first == second else None


def _time_of_day(text: str) -> int | None:
    hours, minutes, seconds = [*map(int, re.findall(r"\d+", text)), 0][:3]
    if text.lower().endswith("m"):
        hours = hours % 12 + 12 * text.lower().endswith("pm")
    return ((hours * 60 + minutes) * 60 + seconds) * SECOND if hours < 24 else None
