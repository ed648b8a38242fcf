"""The twin of the warehouse's `normalize()`. Both are driven by the tables in seeds/reference."""

import csv
import re
import unicodedata
from functools import cache

import regex

from clicklex.project import PROJECT_FOLDER

RE2_CODE_POINT = re.compile(r"\\x\{([0-9A-Fa-f]+)\}")


def normalize(text: str) -> str:
    """Text as the tables hold it.

    >>> normalize("Amélie's  R&B, C++!")
    'amelies r and b c++'
    """
    return " ".join(normalized_words(text))


def normalized_words(text: str) -> list[str]:
    """The words of `normalize(text)`."""
    if text.isascii():
        readings, needs_rules = _ascii_shortcut()
        if not needs_rules.search(text):
            return text.encode().translate(*readings).decode().split()
    else:
        text = text.translate(_folds())
    return _apply_rules(text).split()


def _apply_rules(folded: str) -> str:
    # SQL lowers each letter alone, whereas Python looks at a capital sigma's neighbours.
    text = folded.replace("Σ", "σ").lower()
    for pattern, replacement in _rules():
        text = pattern.sub(replacement, text)
    return unicodedata.normalize("NFC", text.strip(" "))


@cache
def _ascii_shortcut() -> tuple[tuple[bytes, bytes], re.Pattern[str]]:
    """What the rules do to each ASCII character, and a pattern for those with no simple answer."""
    replacements, deleted, awkward = bytearray(range(256)), bytearray(), ""
    for code in range(128):
        reading = _apply_rules(f"a{chr(code)}a")[1:-1]
        if len(reading) > 1 or _apply_rules(f"a{chr(code)}") != f"a{reading}".strip():
            awkward += chr(code)
        elif reading:
            replacements[code] = ord(reading)
        else:
            deleted.append(code)
    return (bytes(replacements), bytes(deleted)), re.compile(f"[{re.escape(awkward)}]")


@cache
def _folds() -> dict[int, str]:
    return {ord(row["original"]): row["folded"] for row in _reference("character_folds")}


@cache
def _rules() -> list[tuple[regex.Pattern[str], str]]:
    rows = sorted(_reference("normalization_rules"), key=lambda row: int(row["step"]))
    return [
        (
            regex.compile(RE2_CODE_POINT.sub(lambda code: f"\\U{code[1]:0>8}", row["pattern"])),
            row["replacement"],
        )
        for row in rows
    ]


def _reference(name: str) -> list[dict[str, str]]:
    path = PROJECT_FOLDER / "seeds" / "reference" / f"{name}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
