"""Find a slot's values by a regular expression, such as Rasa's `regex` blocks give."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import regex

from clicklex.text.spans import Span

# Some expressions take exponential time on some texts.
SECONDS_FOR_A_TEXT = 0.2
# A match is never part of a word, in the scripts that put spaces between words.
IN_A_WORD = r"[\p{Cased}\d]"


class Pattern(NamedTuple):
    slot: str
    expression: str
    confidence: float = 0.5

    def spans(self, text: str) -> list[Span]:
        """Its matches, in either letter case. A bad expression raises `regex.error`."""
        try:
            found = _compiled(self.expression).finditer(text, timeout=SECONDS_FOR_A_TEXT)
            return [Span(*match.span(), self.slot) for match in found if match[0].strip()]
        except TimeoutError:
            return []

    def measured(self, texts: Iterable[tuple[str, Sequence[Span]]]) -> Pattern:
        """With the share of its matches that are labelled so, by Laplace's rule."""
        is_right = [span in labels for text, labels in texts for span in self.spans(text)]
        return self._replace(confidence=round((sum(is_right) + 1) / (len(is_right) + 2), 4))


@cache
def _compiled(expression: str) -> regex.Pattern[str]:
    regex.compile(expression)  # Brackets that do not pair could pair with those put around it.
    return regex.compile(f"(?<!{IN_A_WORD})(?:{expression})(?!{IN_A_WORD})", regex.IGNORECASE)
