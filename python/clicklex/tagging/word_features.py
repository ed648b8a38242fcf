"""Features of each word, from its spelling and its neighbours."""

import csv
import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from clicklex.project import PROJECT_FOLDER
from clicklex.tagging.keys import Keys
from clicklex.tagging.lattice import Indices
from clicklex.text.frequencies import zipf_frequencies
from clicklex.text.word_table import WordTable, hash_words

# The columns of a word's traits.
WORD, FIRST_3, FIRST_4, FIRST_5, LAST_2, LAST_3, SHAPE, COMMONNESS = range(8)
# A word's Brown cluster, and the branches of 4 and of 8 steps that lead to it.
CLUSTER, BROAD_CLUSTER, NARROW_CLUSTER = range(8, 11)
# How often English writes it with a capital.
CAPITALS = 11
# Stands for the WORD of any word that training did not see. No hash is negative.
UNSEEN = -2

NO_CLUSTERS = WordTable.of([], np.empty((0, 3)))
PATH_BYTES, BRANCHES = np.array([1, 256]), np.array([0b1111, 0b11111111])

DIGIT, NOT_DIGITS = re.compile(r"\d"), re.compile(r"[^0\n]+")


def _templates(*templates: Sequence[tuple[int, int]]) -> Indices:
    return np.array([[*pieces, (0, -1)][:2] for pieces in templates], np.int64)


_WINDOW = [[(offset, WORD)] for offset in (0, -2, -1, 1, 2)]

# In both sets, the first template is the word itself.
PAPER_TEMPLATES = _templates(*_WINDOW)
RICH_TEMPLATES = _templates(
    *_WINDOW,
    *([(offset, WORD), (offset + 1, WORD)] for offset in (-2, -1, 0, 1)),
    *([(0, affix)] for affix in (FIRST_3, FIRST_4, FIRST_5, LAST_2, LAST_3)),
    *([(offset, trait)] for trait in (SHAPE, COMMONNESS) for offset in (-1, 0, 1)),
    *([(0, trait)] for trait in (CLUSTER, BROAD_CLUSTER, NARROW_CLUSTER, CAPITALS)),
)
# These are also features together with the domain.
DOMAIN_TEMPLATES = _templates(*([(offset, WORD)] for offset in (-1, 0, 1)), [(0, NARROW_CLUSTER)])
WORDS_AND_PAIRS = _templates([(0, WORD)], [(0, WORD), (1, WORD)])


def word_traits(
    words: Sequence[str], commonness: WordTable, clusters: WordTable = NO_CLUSTERS
) -> Keys:
    """A row of traits for each word."""
    # "1980s" has the shape "0000a".
    shapes = NOT_DIGITS.sub("a", DIGIT.sub("0", "\n".join(words))).split()
    traits = np.empty((len(words), CAPITALS + 1), np.int64)
    traits[:, :COMMONNESS] = hash_words(
        [
            piece
            for word, shape in zip(words, shapes, strict=True)
            for piece in (word, word[:3], word[:4], word[:5], word[-2:], word[-3:], shape[:6])
        ]
    ).reshape(-1, COMMONNESS)
    hashes = traits[:, WORD].astype(np.uint32)
    traits[:, COMMONNESS] = commonness.look_up(hashes)
    uses = clusters.look_up(hashes)
    paths, traits[:, CAPITALS] = uses[:, :2] @ PATH_BYTES, uses[:, 2]
    # Numbers have no cluster, so their shape stands for one.
    traits[:, CLUSTER] = np.where(paths, paths, traits[:, SHAPE] << 16)
    traits[:, BROAD_CLUSTER:CAPITALS] = paths[:, np.newaxis] & BRANCHES
    return traits


@cache
def english_commonness() -> WordTable:
    """How common each English word is, as a whole number on the Zipf scale: from 2 to 7.

    Of two words that training never saw, the rarer is more likely a name.
    """
    zipfs = zipf_frequencies("en")
    return WordTable.of(zipfs, list(map(int, zipfs.values())))


@cache
def english_clusters() -> WordTable:
    """Each word's path in a tree of words that are used alike, as two bytes, and its CAPITALS.

    What training learns of Monday then holds for Friday too.
    """
    path = PROJECT_FOLDER / "seeds" / "reference" / "word_clusters.csv"
    with path.open(encoding="utf-8", newline="") as file:
        uses = {
            word: (int(row["path"]) & 255, int(row["path"]) >> 8 & 255, int(row["capitals"]))
            for row in csv.DictReader(file)
            for word in row["words"].split()
        }
    return WordTable.of(uses, list(uses.values()))
