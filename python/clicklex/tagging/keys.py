"""A feature is named by a 64-bit key, so that neither training nor prediction builds strings."""

from functools import cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from clicklex.compiled import compiled
from clicklex.hashing import MIXER, find_keys, index_keys
from clicklex.tagging.lattice import Indices

Keys = NDArray[np.int64]

# The key of no feature.
ABSENT = 0


@cache
def family_keys(family: str, names: tuple[str, ...] = ("",)) -> Keys:
    """Where the keys of a family of features start, for each name. Add a small number to one."""
    digests = [blake2b(f"{family}/{name}".encode(), digest_size=8).digest() for name in names]
    return np.frombuffer(b"".join(digests), "<i8")


class KeyIndex:
    """Finds the row of each key in a model's weights."""

    def __init__(self, keys: Keys) -> None:
        self.keys = np.ascontiguousarray(keys[keys != ABSENT], np.int64)
        self.slots = index_keys(self.keys)

    def rows(self, keys: Keys) -> NDArray[np.int32]:
        """Each key's row, or UNKNOWN."""
        return find_keys(self.slots, self.keys, keys.ravel()).reshape(keys.shape)


@compiled
def template_keys(traits: Keys, bounds: Indices, templates: Indices) -> Keys:
    """A key for each word and template, from the `traits` of the word and of its neighbours.

    A template is pairs of an offset and a column of `traits`. A column of -1 is padding.
    """
    keys = np.empty((len(traits), len(templates)), np.int64)
    for text in range(len(bounds) - 1):
        start, end = bounds[text], bounds[text + 1]
        for word in range(start, end):
            for template in range(len(templates)):
                key = template + 1
                for piece in range(templates.shape[1]):
                    other, trait = (
                        word + templates[template, piece, 0],
                        templates[template, piece, 1],
                    )
                    if trait >= 0:
                        key = key * MIXER + (traits[other, trait] if start <= other < end else -1)
                keys[word, template] = key
    return keys
