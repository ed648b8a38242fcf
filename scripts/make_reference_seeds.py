"""Write the generated tables in seeds/reference. Run it after upgrading publicsuffixlist."""

import csv
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

from num2words import num2words

FOLDER = Path(__file__).parents[1] / "seeds" / "reference"

# Latin letters that Unicode does not build from a plain letter and an accent.
PLAIN_SPELLINGS = {
    "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ı": "i", "ŋ": "ng", "ĸ": "k",
    "·": "", "ʼ": "", "ʾ": "",
}  # fmt: skip
# Unicode would take these apart, but they are how Thai, Lao and Korean are typed.
AS_TYPED = re.compile("[\u0e33\u0eb3\u3131-\u318e]")
ROMAN = "ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
ABBREVIATIONS = {
    "ave": "avenue", "bbq": "barbecue", "blvd": "boulevard", "bros": "brothers",
    "capt": "captain", "dr": "doctor", "ft": "fort", "jr": "junior", "lt": "lieutenant",
    "mr": "mister", "mrs": "missus", "mt": "mount", "prof": "professor", "pt": "part",
    "sgt": "sergeant", "sr": "senior", "st": "saint street", "vol": "volume", "vs": "versus",
}  # fmt: skip
MARKED_LETTER = re.compile(r"LATIN SMALL LETTER ([A-Z]) WITH ")


def suffix_rules() -> Iterator[tuple[str, str]]:
    """Each rule of the Public Suffix List, in Unicode and in Punycode."""
    for line in suffix_list().splitlines():
        if not line.strip() or line.startswith("//"):
            continue
        rule = line.split()[0]
        kind = "exception" if rule[0] == "!" else "wildcard" if rule[0] == "*" else "normal"
        suffix = rule.lstrip("!*.")
        labels = [
            label if label.isascii() else "xn--" + label.encode("punycode").decode()
            for label in suffix.split(".")
        ]
        for spelling in sorted({suffix, ".".join(labels)}):
            yield spelling, kind


def suffix_list() -> str:
    return files("publicsuffixlist").joinpath("public_suffix_list.dat").read_text("utf-8")


def character_folds() -> Iterator[tuple[str, str]]:
    """Each letter or digit that is read as others: accented Latin, and Unicode's look-alikes."""
    for character in map(chr, range(0x80, sys.maxunicode + 1)):
        is_radical = "RADICAL" in unicodedata.name(character, "")
        if not (character.isalnum() or is_radical or character in "＆＋＃﹠﹢﹟"):
            continue
        if AS_TYPED.match(character):
            continue
        folded = "".join(map(plain, unicodedata.normalize("NFKC", character).lower()))
        if "\u2044" in folded:  # 8½ is 8 1/2, not 81/2.
            folded = " " + folded.replace("\u2044", " ")
        # Lower case and composition are the engine's work.
        if folded and folded != unicodedata.normalize("NFC", character).lower():
            yield character, folded


def plain(letter: str) -> str:
    """A lower-case Latin letter without its accents. Other scripts need their marks."""
    base = unicodedata.normalize("NFD", letter)[0]
    name = unicodedata.name(base, "")
    if base in PLAIN_SPELLINGS:
        return PLAIN_SPELLINGS[base]
    if marked := MARKED_LETTER.match(name):
        return marked[1].lower()
    return base if name.startswith("LATIN") else letter


def spoken_spellings() -> Iterator[tuple[str, str, str]]:
    """English spellings that are said alike, grouped by what they mean."""
    for number in [*range(201), *range(300, 1001, 100), *range(1900, 2051)]:
        spellings = {str(number), said(number, "cardinal"), said(number, "year")}
        if 1900 <= number < 2000:
            spellings.remove(said(number, "cardinal"))
        for spelling in sorted(spellings | {each.replace(" and ", " ") for each in spellings}):
            yield str(number), spelling, "number"
    for number in range(1, 51):
        for style in ("ordinal_num", "ordinal"):
            yield said(number, "ordinal_num"), said(number, style), "number"
    for number, numeral in enumerate(ROMAN.split(), start=2):
        yield str(number), numeral, "roman"
    for abbreviation, words in ABBREVIATIONS.items():
        for word in words.split():
            yield from ((word, spelling, "abbreviation") for spelling in (abbreviation, word))


def said(number: int, style: str) -> str:
    return " ".join(re.findall(r"\w+", num2words(number, to=style)))


def write(name: str, header: list[str], rows: Iterable[tuple[object, ...]]) -> None:
    with (FOLDER / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def main() -> None:
    write("public_suffixes.csv", ["suffix", "rule"], suffix_rules())
    write("character_folds.csv", ["original", "folded"], character_folds())
    write("spoken_spellings.csv", ["meaning", "spelling", "kind"], spoken_spellings())
    [suffix_version] = re.findall(r"// VERSION: (\d+-\d+-\d+)", suffix_list())
    (FOLDER / "NOTICE.md").write_text(
        "`scripts/make_reference_seeds.py` writes these, except `normalization_rules.csv`.\n\n"
        f"- `public_suffixes.csv` holds the rules of the Public Suffix List of {suffix_version}\n"
        "  (publicsuffix.org), and stays under its licence, the Mozilla Public License 2.0.\n"
        "- `character_folds.csv` is derived from the Unicode Character Database "
        f"{unicodedata.unidata_version}\n  (Unicode License v3).\n"
    )


if __name__ == "__main__":
    main()
