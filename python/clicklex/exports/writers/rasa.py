"""A Rasa lookup table, and synonyms that turn each alias into its entry."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from clicklex.exports.target import Entry, Target, as_lines, entries_by_alias, phrases_of, quoted
from clicklex.text.words import HAS_UNSPACED

BETWEEN_WORD_BOUNDARIES = re.compile(r"\w(.*\w)?")


def write(name: str, entries: Sequence[Entry]) -> bytes:
    aliases, synonyms = entries_by_alias(entries), defaultdict(list)
    for alias, entry in aliases.items():
        synonyms[entry[0]].append(alias)
    # A synonym only renames what was found, so the table has the aliases too. Rasa tries its
    # entries in order, so "Alien" must not come before "Alien Nation".
    phrases = sorted(dict.fromkeys([*phrases_of(entries), *aliases]), key=len, reverse=True)
    lines = ['version: "3.1"', "nlu:", *_block("lookup", name, phrases)]
    for phrase, examples in synonyms.items():
        lines += _block("synonym", phrase, examples)
    content = as_lines(lines)
    if content.isascii() and b"\\u" in content.lower():
        return (
            as_lines(["# Rasa decodes backslashes in a file that is all ASCII, hence: é"]) + content
        )
    return content


def _block(kind: str, name: str, examples: list[str]) -> list[str]:
    return [f"- {kind}: {quoted(name)}", "  examples: |", *(f"    - {each}" for each in examples)]


def notes(entries: Sequence[Entry]) -> Iterator[str]:
    missed = [
        phrase
        for phrase, *_, aliases in entries
        if not any(map(BETWEEN_WORD_BOUNDARIES.fullmatch, [phrase, *aliases]))
    ]
    if missed:
        yield (
            f"Rasa's word boundaries will miss {len(missed):,} with a sign at either end, such as "
            f"{min(missed, key=len)!r}. Give them aliases, or set `use_word_boundaries: false`."
        )
    if unspaced := [each for each in phrases_of(entries) if HAS_UNSPACED.search(each)]:
        yield (
            f"Rasa's word boundaries will miss {len(unspaced):,} inside text without spaces, such "
            f"as {unspaced[0]!r}. Set `use_word_boundaries: false` for its regex components."
        )


LOOKUP_TABLE = Target(write, resolves_aliases=True, needs_word_boundaries=True, notes=notes)
