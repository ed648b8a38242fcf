"""Put lists in a model folder. A trained model never gets weights of another scale.

The models share the part `lists`. One that the newest lists do not fit keeps its own, as the part
`taggerlists` or `domainslists`, until it is trained again.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from clicklex.errors import FileError
from clicklex.lexicon.lexicon import COMBINER_SCALE, FIRST_WEIGHT_SCALE, PART, Lexicon, Scales
from clicklex.model.folder import MANIFEST, Part, part_names, read_part, write_parts
from clicklex.text.tokens import RULES_MARK

PARTS_THAT_USE_LISTS = ("domains", "tagger")


def lists_part_of(model: str, present: list[str]) -> str:
    """The part that holds a model's lists."""
    return model + PART if model + PART in present else PART


def write_with_lists(folder: Path, lexicon: Lexicon, parts: Mapping[str, Part]) -> None:
    """Write trained models and their lists. A model that stays gets them too, if they fit it."""
    kept: dict[str, Part] = {}
    for model, (part, scales) in _lists_by_model(folder).items():
        if model not in parts and any(_misfits(scales, _scales_of(lexicon))):
            kept[model + PART] = read_part(folder, part)
    unused = [model + PART for model in PARTS_THAT_USE_LISTS if model + PART not in kept]
    marked = {name: {**part, **RULES_MARK} for name, part in parts.items()}
    write_parts(folder, {**marked, **kept, PART: lexicon.to_part()}, without=unused)


def replace_lists(folder: Path, lexicon: Lexicon) -> None:
    """Give every model these lists, or stop if they do not fit one."""
    for model, (_, scales) in _lists_by_model(folder).items():
        lost, rescaled = _misfits(scales, _scales_of(lexicon))
        if lost:
            raise FileError(
                folder,
                f"the warehouse lacks lists that its {model} may rely on: {', '.join(lost)}. "
                "Build with those lists, or train it again.",
            )
        if rescaled:
            raise FileError(
                folder,
                f"its {model} learned from weights of another scale, for {', '.join(rescaled)}. "
                f"Train it again: clicklex train {model} --model {folder}",
            )
    write_with_lists(folder, lexicon, {})


def notes_on_scales(folder: Path, current: Scales) -> list[str]:
    """A line for each of a folder's models that cannot take the warehouse's lists."""
    return [
        f"The {model} part of {folder} keeps its earlier lists and weights. To use these: "
        f"clicklex train {model} --model {folder}"
        for model, (_, scales) in _lists_by_model(folder).items()
        if any(_misfits(scales, current))
    ]


def _scales_of(lexicon: Lexicon) -> Scales:
    return {name: lexicon.scales.get(name) for name in lexicon.list_names}


def _misfits(trained: Scales, offered: Scales) -> tuple[list[str], list[str]]:
    """The lists that a model would lose, and those whose weights would change their meaning."""
    lost = [name for name in trained if name not in offered]
    known = [name for name in trained if trained[name] and offered.get(name)]
    return lost, [name for name in known if trained[name] != offered[name]]


def _lists_by_model(folder: Path) -> dict[str, tuple[str, Scales]]:
    present = part_names(folder) if (folder / MANIFEST).exists() else []
    parts = {each: lists_part_of(each, present) for each in PARTS_THAT_USE_LISTS if each in present}
    return {model: (part, _stored_scales(folder, part, present)) for model, part in parts.items()}


def _stored_scales(folder: Path, part: str, present: list[str]) -> Scales:
    lexicon = Lexicon.from_part(files := read_part(folder, part))
    if "scales" in json.loads(files["lists.json"]):
        return _scales_of(lexicon)
    # Format 1 names no scale, but holds the combiner that may have given the weights.
    combiners = {}
    if "combiner" in present:
        combiners = json.loads(read_part(folder, "combiner")["combiner.json"])["lists"]
    return {
        name: COMBINER_SCALE
        if name in combiners and _follows_labels(lexicon, name, combiners[name]["labels"])
        else FIRST_WEIGHT_SCALE
        for name in lexicon.list_names
    }


def _follows_labels(lexicon: Lexicon, name: str, labels: Mapping[str, list[Any]]) -> bool:
    """Whether a list's weights came from a combiner, which may have been trained after them.

    Its score is (names + 2p) / (uses + 2) for some probability p, wherever no override stands.
    """
    phrases = [phrase.split(" ") for phrase in labels["index"]]
    found = lexicon.match(phrases).in_lists([name])
    found = found.only(found.word_counts == np.array(list(map(len, phrases)))[found.texts])
    uses, names = np.array(labels["data"])[found.texts].T
    estimates = (found.weights * (uses + 2) - names) / 2
    return bool(np.count_nonzero((estimates > 0) & (estimates < 1)) > 0.9 * len(estimates))
