"""The Python version of the SQL `normalize()`. Both read the tables in seeds/reference."""

import csv
import re
import unicodedata
from functools import cache
from pathlib import Path

import regex

from clicklex.project import PROJECT_FOLDER

RE2_CODE_POINT = re.compile(r"\\x\{([0-9A-Fa-f]+)\}")
REFERENCE = PROJECT_FOLDER / "seeds" / "reference"
RULES = REFERENCE / "normalization_rules.csv"
# The rules that models of format 1 were trained under.
FIRST_RULES = Path(__file__).with_name("first_rules.csv")


def normalize(text: str) -> str:
    """Text as the tables hold it.

    >>> normalize("Amélie's  R&B, C++!")
    'amelies r and b c++'
    """
    return " ".join(normalized_words(text))


def normalized_words(text: str, rules: Path = RULES) -> list[str]:
    """What the spaces of `normalize(text)` separate."""
    if text.isascii():
        readings, needs_rules = _ascii_shortcut()
        if not needs_rules.search(text):
            return text.encode().translate(*readings).decode().split()
    else:
        text = text.translate(_folds())
    return _apply_rules(text, rules).split()


def _apply_rules(folded: str, rules: Path = RULES) -> str:
    # SQL lowers each letter alone, whereas Python looks at a capital sigma's neighbours.
    text = folded.replace("Σ", "σ").lower()
    for pattern, replacement in _rules(rules):
        text = pattern.sub(replacement, text)
    return unicodedata.normalize("NFC", text.strip(" "))


@cache
def _ascii_shortcut() -> tuple[tuple[bytes, bytes], re.Pattern[str]]:
    """What the rules do to each ASCII character, and a pattern for those with no simple answer."""
    replacements, deleted, contextual = bytearray(range(256)), bytearray(), ""
    for code in range(128):
        reading = _apply_rules(f"a{chr(code)}a")[1:-1]
        if len(reading) > 1 or _apply_rules(f"a{chr(code)}") != f"a{reading}".strip():
            contextual += chr(code)
        elif reading:
            replacements[code] = ord(reading)
        else:
            deleted.append(code)
    return (bytes(replacements), bytes(deleted)), re.compile(rf"[{re.escape(contextual)}]|\.[^ ]")


@cache
def _folds() -> dict[int, str]:
    return {ord(row["original"]): row["folded"] for row in _rows(REFERENCE / "character_folds.csv")}


@cache
def _rules(path: Path) -> list[tuple[regex.Pattern[str], str]]:
    rows = sorted(_rows(path), key=lambda row: int(row["step"]))
    return [
        (
            regex.compile(RE2_CODE_POINT.sub(lambda code: f"\\U{code[1]:0>8}", row["pattern"])),
            row["replacement"],
        )
        for row in rows
    ]


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
