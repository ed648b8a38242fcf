"""A Rasa lookup table."""

import re
from collections.abc import Iterator, Sequence

from clicklex.exports.target import Entry, Target, as_lines, phrases_of, quoted

BETWEEN_WORD_BOUNDARIES = re.compile(r"\w(.*\w)?")


def write(name: str, entries: Sequence[Entry]) -> bytes:
    # Rasa tries the entries in order, so "Alien" must not come before "Alien Nation".
    phrases = sorted(phrases_of(entries), key=len, reverse=True)
    head = ['version: "3.1"', "nlu:", f"- lookup: {quoted(name)}", "  examples: |"]
    content = as_lines([*head, *(f"    - {phrase}" for phrase in phrases)])
    if content.isascii() and b"\\u" in content.lower():
        return (
            as_lines(["# Rasa decodes backslashes in a file that is all ASCII, hence: é"]) + content
        )
    return content


def notes(entries: Sequence[Entry]) -> Iterator[str]:
    missed = [each for each in phrases_of(entries) if not BETWEEN_WORD_BOUNDARIES.fullmatch(each)]
    if missed:
        yield (
            f"Rasa's word boundaries will miss {len(missed):,} with a sign at either end, such as "
            f"{min(missed, key=len)!r}. With --forms, the table also has them without punctuation."
        )


LOOKUP_TABLE = Target(write, notes=notes)
