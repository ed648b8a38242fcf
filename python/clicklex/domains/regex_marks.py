"""Let a regex help to tell the domain, as in Rasa: a text that matches it gains a made-up word."""

from collections.abc import Sequence

from clicklex.text.patterns import Pattern
from clicklex.text.tokens import Tokens

# Normalising removes private-use characters, so no typed word can be taken for a mark.
FIRST_PRIVATE_CHARACTER = 0xF0000


def with_marks(text: Tokens, patterns: Sequence[Pattern]) -> Tokens:
    """The text, with a word at its end for each pattern that it matches."""
    marks = [
        chr(FIRST_PRIVATE_CHARACTER + number)
        for number, pattern in enumerate(patterns)
        if pattern.spans(text.text)
    ]
    return text._replace(words=[*text.words, *marks]) if marks else text
