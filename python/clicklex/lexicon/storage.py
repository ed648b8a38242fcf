"""Put lists in a model folder, whose models all share them."""

from collections.abc import Mapping
from pathlib import Path

from clicklex.errors import FileError
from clicklex.lexicon.lexicon import PART, Lexicon
from clicklex.model.folder import MANIFEST, Part, part_names, read_part, write_parts

PARTS_THAT_USE_LISTS = frozenset({"domains", "tagger"})


def write_with_lists(folder: Path, lexicon: Lexicon, parts: Mapping[str, Part]) -> None:
    """Write some parts and replace the lists, unless a model that stays would lose a list."""
    present = set(part_names(folder)) if (folder / MANIFEST).exists() else set()
    if staying := sorted(present & PARTS_THAT_USE_LISTS - set(parts)):
        stored = Lexicon.from_part(read_part(folder, PART))
        if lost := sorted(set(stored.list_names) - set(lexicon.list_names)):
            raise FileError(
                folder,
                f"the warehouse lacks lists that its {' and '.join(staying)} may rely on: "
                f"{', '.join(lost)}. Build with those lists, or train into a new folder.",
            )
    write_parts(folder, {**parts, PART: lexicon.to_part()})
