"""The translator's words, and its queries as people type them."""

import re

import regex

from clicklex.text.normalize import normalize, normalized_words
from clicklex.text.words import HANGUL, LETTER

# Letters with a sign among them, as in at&t, macy's and wi-fi.
WITH_INNER_SIGN = re.compile(r"(?<![\w.])\w+(?:(?:[&'\u2019./-]| & )\w+)+")
# Korean has spaces, and they could not be put back.
LETTER_APART = regex.compile(LETTER.pattern.replace(HANGUL, ""))
SPACE_BETWEEN_LETTERS = regex.compile(f"(?<={LETTER_APART.pattern}) (?={LETTER_APART.pattern})")


def letters_apart(normalized: str) -> list[str]:
    """The words of normalised text. In a script without spaces, each letter is one."""
    return (normalized if normalized.isascii() else LETTER_APART.sub(r" \1 ", normalized)).split()


def words_to_translate(typed: str) -> list[str]:
    return letters_apart(normalize(typed))


def letters_together(query: str) -> str:
    """The reverse of `letters_apart`.

    >>> letters_together(" ".join(letters_apart("北京天气 2027")))
    '北京天气 2027'
    """
    return query if query.isascii() else SPACE_BETWEEN_LETTERS.sub("", query)


def as_typed(query: str, utterance: str) -> str:
    """The query, with the utterance's spelling of any name that normalising took apart.

    A name with "&" comes back whole even if the translator dropped some of it for stop words.

    >>> as_typed("at and t near me", "Where is the nearest AT&T?")
    'at&t near me'
    >>> as_typed("t near me", "Where is the nearest AT&T?")
    'at&t near me'
    """
    for name in sorted(set(WITH_INNER_SIGN.findall(utterance.lower())), key=lambda n: (-len(n), n)):
        words = normalized_words(name)
        runs = [words]
        if "&" in name and " " not in name:
            others = {"and", *normalized_words(utterance.lower().replace(name, " "))}
            runs += [[word for word in words if word != "and"], words[1:], words[:-1]]
            runs = [words, *(run for run in [*runs, *map(str.split, words)] if set(run) - others)]
        padded = f" {query} "
        if found := next((each for run in runs if (each := f" {' '.join(run)} ") in padded), None):
            query = padded.replace(found, f" {name} ").strip()
    return query
