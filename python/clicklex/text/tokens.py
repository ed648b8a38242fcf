"""Normalised words, and where each one is in the text as it was typed."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from clicklex.text.normalize import normalize, normalized_words

WORD_ENDINGS = "+#"

# A batch of texts, each as its normalised words.
Texts = Sequence[Sequence[str]]


class Tokens(NamedTuple):
    """A text, and the words of its normal form."""

    text: str
    words: list[str]

    @property
    def normalized(self) -> str:
        return " ".join(self.words)

    def offsets(self) -> tuple[list[int], list[int]]:
        """Where each word starts in `text`, and where each ends.

        >>> tokenize("Play Beyoncé's hits!").offsets()
        ([0, 5, 15], [4, 14, 19])
        """
        # Normalising keeps letters in order, so counting them finds the source of each.
        sources = [
            position
            for position, character in enumerate(self.text)
            for _ in range(_letters_from(character))
        ]
        starts, ends, letters_before = [], [], 0
        for word in self.words:
            starts.append(sources[letters_before])
            letters_before += _letter_count(word)
            ends.append(self._end_of(word, sources[letters_before - 1] + 1))
        return starts, ends

    def _end_of(self, word: str, end: int) -> int:
        """Take in what follows a word's last letter and belongs to it: marks, and C++'s signs."""
        signs = len(word) - len(word.rstrip(WORD_ENDINGS))
        for position in range(end, len(self.text)):
            character = unicodedata.normalize("NFKC", self.text[position])[0]
            if signs and character in WORD_ENDINGS:
                signs -= 1
                end = position + 1
            elif unicodedata.category(character).startswith("M"):
                end = position + 1
            elif not _is_deleted(self.text[position]):
                break
        return end


def tokenize(text: str) -> Tokens:
    """Cut a text into the words of its normal form."""
    return Tokens(text, normalized_words(text))


@lru_cache(maxsize=1 << 14)
def _letters_from(character: str) -> int:
    return _letter_count(normalize(character))


@lru_cache(maxsize=1 << 14)
def _is_deleted(character: str) -> bool:
    return normalize(f"a{character}a") == "aa"


def _letter_count(normalized: str) -> int:
    """Letters and digits, counted apart from their marks so that composing changes nothing."""
    if normalized.isascii():
        return len(normalized.replace(" ", "").rstrip(WORD_ENDINGS))
    return sum(
        character not in " +#" and not unicodedata.category(character).startswith("M")
        for character in unicodedata.normalize("NFD", normalized)
    )
