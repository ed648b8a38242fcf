"""Keep the entries that are within a format's limits, and say why the others are left out."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress
from operator import not_

from clicklex.exports.result import EXAMPLE_COUNT, LeftOut
from clicklex.exports.target import Entry, Target, phrases_of

# A URL's credentials or query string, with or without a scheme.
SECRET_IN_TEXT = r"://\S*(@|\?\S)|:\S+@\S+\.|\?\w+="
# Some reader takes each of these for the end of a line, or refuses the file. Surrogates are how
# Python holds the bytes of an argument that is not UTF-8.
CONTROL_CHARACTER = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
ALWAYS_REFUSED = {
    "with a line break or another control character": CONTROL_CHARACTER,
    "with a URL's credentials or query string": SECRET_IN_TEXT,
}
REFUSED = re.compile("|".join(ALWAYS_REFUSED.values()))


def fit(
    entries: Sequence[Entry], target: Target, limit: int | None
) -> tuple[Sequence[Entry], list[LeftOut]]:
    """The entries to write, in their given order, and the reasons for leaving out the others."""
    left_out = []

    def leave_out(reason: str, marks: Iterable[object]) -> None:
        nonlocal entries
        marks = list(marks)
        if dropped := phrases_of(compress(entries, marks)):
            left_out.append(LeftOut(reason, len(dropped), examples(dropped)))
            entries = list(compress(entries, map(not_, marks)))

    for reason, pattern in {**ALWAYS_REFUSED, **target.refusals}.items():
        leave_out(reason, map(re.compile(pattern).search, phrases_of(entries)))
    entries = [_with_safe_names(entry) if entry[4] or entry[5] else entry for entry in entries]
    if target.ignores_case:
        leave_out("repeated in another letter case", _repeats(entries))

    sizes = {}
    if limit := limit or target.default_limit:
        sizes[f"past the limit of {limit:,} phrases"] = limit
    if most := target.most_characters:
        totals = list(accumulate(map(len, phrases_of(entries))))
        sizes[f"past the limit of {most:,} characters in all"] = bisect_right(totals, most)
    if sizes:
        reason, size = min(sizes.items(), key=lambda each: each[1])
        leave_out(reason, (position >= size for position in range(len(entries))))
    return entries, left_out


def _with_safe_names(entry: Entry) -> Entry:
    """The entry without any id or alias that holds a secret or a control character."""
    *_, entry_id, aliases = entry
    safe_id = None if entry_id and REFUSED.search(entry_id) else entry_id
    return (*entry[:4], safe_id, [alias for alias in aliases if not REFUSED.search(alias)])


def examples(phrases: Sequence[str]) -> list[str]:
    """The first few phrases, without any that hold a secret."""
    return [phrase for phrase in phrases[:EXAMPLE_COUNT] if not re.search(SECRET_IN_TEXT, phrase)]


def _repeats(entries: Sequence[Entry]) -> Iterator[bool]:
    seen = set()
    for lower in map(str.lower, phrases_of(entries)):
        yield lower in seen
        seen.add(lower)
