"""The entry that each name of a list stands for, as a model folder carries it."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from clicklex.model.folder import Part

FILE = "names.json"


class ListNames(NamedTuple):
    """A list's normalised names. Of two that fit a text equally well, the earlier is meant."""

    names: Sequence[str]
    entries: Sequence[str]  # As the user spelled them.
    ids: Sequence[str | None]
    # For an alias, the normalised entry. None for a name that the lexicon matches by itself.
    listed_as: Sequence[str | None]
    # The slots that hold this list's names in the labelled utterances.
    slots: Sequence[str]


Names = Mapping[str, ListNames]
NO_NAMES = ListNames((), (), (), (), ())


def names_to_files(names: Names) -> Part:
    return {FILE: json.dumps(names, separators=(",", ":")).encode()} if names else {}


def names_from_files(part: Part) -> Names:
    """Lists of format 1 have none."""
    stored = json.loads(part.get(FILE, b"{}"))
    # The garbage collector would walk lists on each of its rounds, but not tuples of text.
    names = {name: ListNames._make(map(tuple, columns)) for name, columns in stored.items()}
    if any(len(set(map(len, columns[:-1]))) > 1 for columns in names.values()):
        raise ValueError("there must be an entry for each name")
    return names
