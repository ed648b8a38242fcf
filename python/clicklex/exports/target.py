"""The interface of a list's writer."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

# Suggesters take whole numbers, and Solr silently reads 0.83 as 0.
WHOLE_WEIGHT_SCALE = 1000
MAX_WHOLE_WEIGHT = 2**31 - 1

# A text as a JSON string, which YAML also reads.
quoted: Callable[[str], str] = json.JSONEncoder(ensure_ascii=False).encode

# A phrase, its weight, that weight's source, its popularity, its id and its aliases.
# A plain tuple, since a million named tuples cost a second of garbage collection.
Entry = tuple[str, float, str, int, str | None, Sequence[str]]


@dataclass(frozen=True)
class Target:
    """An export format: its writer, and the limits of the system that reads it.

    `write` gets the entity's name and at least one entry, best first. The entries hold no
    line breaks, and are within these limits.
    """

    write: Callable[[str, Sequence[Entry]], bytes]
    # Each reason to leave a phrase out, with a regular expression that finds such phrases.
    refusals: Mapping[str, str] = field(default_factory=dict)
    ignores_case: bool = False
    # Whether the system maps an alias to its entry. If not, `--forms` adds forms as entries.
    resolves_aliases: bool = False
    # Such a system cannot match "Airplane!", so the entry also gets the alias "airplane".
    needs_word_boundaries: bool = False
    ranks_by_popularity: bool = False
    default_limit: int | None = None
    most_characters: int | None = None
    notes: Callable[[Sequence[Entry]], Iterable[str]] = lambda entries: ()


def as_lines(lines: Iterable[str]) -> bytes:
    """UTF-8, with a line feed after every line."""
    return "\n".join([*lines, ""]).encode()


def phrases_of(entries: Iterable[Entry]) -> list[str]:
    """The phrases alone, in the same order."""
    return [entry[0] for entry in entries]


def entries_by_alias(entries: Sequence[Entry]) -> dict[str, Entry]:
    """Each alias with the best entry that has it, in any letter case."""
    best: dict[str, tuple[str, Entry]] = {}
    for entry in entries:
        for alias in entry[-1]:
            best.setdefault(alias.lower(), (alias, entry))
    return dict(best.values())


def suggester_weight(weight: float, popularity: int) -> int:
    """1,000 plus the popularity. An entry with none gets 1 to 1,000, by its weight."""
    if popularity:
        return min(WHOLE_WEIGHT_SCALE + popularity, MAX_WHOLE_WEIGHT)
    return round(weight * WHOLE_WEIGHT_SCALE) or 1
