"""Where a name may start and end in normalised text, as in macros/text/words.sql."""

import re
from collections.abc import Iterator
from functools import lru_cache

import regex

from clicklex.text.normalize import normalize

# The letters of Hangul, Han, kana, Thai, Lao, Khmer and Myanmar.
HANGUL = "\uac00-\ud7a3"
UNSPACED = HANGUL + (
    "\u3005-\u3007\u3041-\u3096\u309d-\u30ff\u31f0-\u31ff\u3400-\u9fff\uf900-\ufaff"
    "\U00020000-\U000323af\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46"
    "\u0e81-\u0eb0\u0eb2\u0eb3\u0ebd-\u0ec6\u1780-\u17b3\u1000-\u102a"
)
HAS_UNSPACED = re.compile(f"[{UNSPACED}]")
# A letter of those, with the vowels, marks and small kana that cannot stand without it.
LETTER = regex.compile(
    f"([เ-ไເ-ໄ]?[{UNSPACED}][\\p{{M}}ะาำๅະາຳぁぃぅぇぉっゃゅょァィゥェォッャュョー々+#]*)"
)

# Letters that stand for an apostrophe, so as to outlast normalising: l'hôtel, Bruno's.
AFTER_ELISION, BEFORE_ENDING = "\u01c0", "\u01c1"
APOSTROPHE = "['\u2019\u2018`\u00b4\u02bc]"
HAS_APOSTROPHE = re.compile(APOSTROPHE)
_IN, _OUT = r"[\p{L}\p{M}\p{N}]", r"[^\p{L}\p{M}\p{N}]"
_CONTRACTED = "it|let|he|she|that|what|who|there|here|where|how|when|why|you|they"
_ELIDED = "[cdjlmnst]|(?:jus|lors|puis)?qu|un|(?:a|da|de|ne|su|que)ll|quest"
CLITIC_RULES = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in [
        (f"(^|{_OUT})({_CONTRACTED}){APOSTROPHE}", r"\1\2"),
        (f"(^|{_OUT})({_ELIDED}){APOSTROPHE}([aeiouyhà-æè-ïò-öù-üœ])", rf"\1\2{AFTER_ELISION}\3"),
        (f"({_IN}){APOSTROPHE}s({_OUT}|$)", rf"\1{BEFORE_ENDING}s\2"),
        (rf"({_IN}{{3}}){APOSTROPHE}(\p{{L}}{{2}}|[aeiuüı])", rf"\1{BEFORE_ENDING}\2"),
    ]
]
# A longer name is not looked for behind an elision or before an ending.
LONGEST_BESIDE_CLITIC = 12


def split_words(normalized: str) -> list[str]:
    """In a script that leaves no space after a name, each letter is a word.

    >>> split_words("iphone15の価格 2027")
    ['iphone15', 'の', '価', '格', '2027']
    """
    if normalized.isascii() or not HAS_UNSPACED.search(normalized):
        return normalized.split()
    return LETTER.sub(r" \1 ", normalized).split()


class WordsWithClitics(list[str]):
    """The words of a text in which some have an elision or an ending, which a name may lack."""

    def __init__(self, words: list[str], marked: list[str]) -> None:
        super().__init__(words)
        self.marked = marked
        # For the positions of those words: the elision, the stem and the ending.
        self.parts = {
            position: _parts(word)
            for position, word in enumerate(marked)
            if word != words[position] and _parts(word)[1]
        }

    def bare_stretches(self) -> Iterator[tuple[int, list[str]]]:
        """Each run of words that can lose a clitic at an end: where it starts, and what is left."""
        for position, (elision, stem, ending) in self.parts.items():
            if elision and ending:
                yield position, [stem]
            if elision:
                beyond = min(position + LONGEST_BESIDE_CLITIC, len(self))
                for last in range(position, beyond):
                    yield position, [stem + ending, *self[position + 1 : last + 1]]
            if ending:
                for first in range(max(position + 1 - LONGEST_BESIDE_CLITIC, 0), position + 1):
                    yield first, [*self[first:position], elision + stem]
                    if first < position and (opening := self.parts.get(first)) and opening[0]:
                        inner = self[first + 1 : position]
                        yield first, [opening[1] + opening[2], *inner, elision + stem]


def with_clitics(text: str, words: list[str]) -> list[str]:
    """The words of a text, which know their clitics if they have any."""
    marked = " ".join(map(_with_clitics_marked, text.lower().split(" ")))
    if AFTER_ELISION not in marked and BEFORE_ENDING not in marked:
        return words
    marked_words = split_words(normalize(marked))
    if list(map(_unmarked, marked_words)) != words:
        return words
    return WordsWithClitics(words, marked_words)


@lru_cache(maxsize=1 << 14)
def _with_clitics_marked(typed_word: str) -> str:
    if HAS_APOSTROPHE.search(typed_word):
        for pattern, replacement in CLITIC_RULES:
            typed_word = pattern.sub(replacement, typed_word)
    return typed_word


def _parts(marked: str) -> tuple[str, str, str]:
    elision, _, rest = marked.rpartition(AFTER_ELISION)
    stem, _, ending = rest.partition(BEFORE_ENDING)
    return _unmarked(elision), stem, _unmarked(ending)


def _unmarked(marked: str) -> str:
    return marked.replace(AFTER_ELISION, "").replace(BEFORE_ENDING, "")
