"""How common each word of a language is, from wordfreq."""

import gzip
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import product

from clicklex.text.normalize import normalize

# wordfreq has one list for these, and one for Norwegian.
OTHER_CODES = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb"}
SERBIAN_LETTERS = "абвгдђежзијклљмнњопрстћуфхцчџш"
# On the Zipf scale: once in ten million words. Models ignore rarer words.
LEAST_ZIPF = 2

Spellings = Callable[[str], Iterable[str]]


def frequency_bands(language: str) -> list[tuple[float, list[str]]]:
    """Each Zipf frequency, highest first, with its words in every spelling that wordfreq takes."""
    import wordfreq  # Slow to import, and prediction does not need it.

    language = OTHER_CODES.get(language, language)
    bands = wordfreq.get_frequency_list(language)
    if language in ("sh", "zh"):
        spellings = _with_cyrillic() if language == "sh" else _with_traditional()
        bands = [[each for word in band for each in spellings(word)] for band in bands]
    # Each band is a hundredth of a power of ten rarer than the one before it.
    return [(9 - number / 100, band) for number, band in enumerate(bands)]


@cache
def zipf_frequencies(language: str) -> Mapping[str, float]:
    """By normalised word. Of spellings that normalise alike (its, it's), the commonest counts."""
    return {
        word if word.isascii() and word.isalpha() else normalize(word): zipf
        for zipf, band in reversed(frequency_bands(language))
        if zipf >= LEAST_ZIPF
        for word in band
    }


def _with_cyrillic() -> Spellings:
    from wordfreq.transliterate import SR_LATN_TABLE

    cyrillic = {SR_LATN_TABLE[ord(letter)]: letter for letter in SERBIAN_LETTERS}
    letters = re.compile("|".join(sorted(cyrillic, key=len, reverse=True)))
    return lambda word: dict.fromkeys([word, letters.sub(lambda each: cyrillic[each[0]], word)])


def _with_traditional() -> Spellings:
    import msgpack
    from wordfreq.util import data_path

    # `wordfreq.chinese` has this table too, but cannot be imported without a segmenter.
    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        simplified = msgpack.load(file, strict_map_key=False)
    traditional: dict[str, str] = defaultdict(str)
    for code, letter in simplified.items():
        traditional[letter] += chr(code)
    return lambda word: map("".join, product(*(each + traditional[each] for each in word)))
