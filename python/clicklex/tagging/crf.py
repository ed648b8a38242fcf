"""The paper's linear-chain CRF, on CRFsuite: an IOB tag for each word."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import numpy as np
import pycrfsuite

from clicklex.errors import FileError
from clicklex.lexicon.lexicon import Matches
from clicklex.model.folder import Part
from clicklex.tagging.dropout import FEW_TEXTS, words_to_hide
from clicklex.tagging.extractor import Evidence
from clicklex.tagging.lattice import OUTSIDE, Cuts, Indices, Singles

SETTINGS = {"c2": 0.3, "max_iterations": 100, "feature.possible_transitions": True}
# Many utterances give far more of the richer features, which need a stronger penalty.
RICH_SETTINGS = SETTINGS | {"c2": 1.5}
WINDOW = 2
FILE = "model.crfsuite"


class Crf:
    """A trained model. CRFsuite's tagger is not thread-safe, hence the lock."""

    def __init__(self, content: bytes) -> None:
        # CRFsuite trusts the offsets in its file. The header states the length that they assume.
        if not content or int.from_bytes(content[4:8], "little") != len(content):
            raise ValueError("the CRF's file is cut short")
        self._content = content  # CRFsuite reads it in place.
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(content)
        self._lock = Lock()

    @classmethod
    def train(cls, evidence: Evidence, truth: Cuts) -> Crf:
        batch = evidence.batch
        if evidence.is_rich:
            is_hidden = words_to_hide(batch, truth, np.random.default_rng(0), is_only_draw=True)
            evidence = evidence.hiding(is_hidden)
        tags = _tags(truth)
        settings = RICH_SETTINGS if evidence.is_rich and len(batch.texts) >= FEW_TEXTS else SETTINGS
        trainer = pycrfsuite.Trainer(params=settings, verbose=False)
        for text, (start, end) in zip(_attributes(evidence), pairwise(batch.bounds), strict=True):
            trainer.append(text, tags[start:end])
        with TemporaryDirectory() as folder:
            trainer.train(str(Path(folder, FILE)))
            try:
                return cls(Path(folder, FILE).read_bytes())
            except (OSError, ValueError) as error:
                # CRFsuite says nothing when it fails to write.
                raise FileError(folder, "cannot hold the CRF. Is the disk full?") from error

    def cut(self, evidence: Evidence) -> tuple[Cuts, Singles]:
        """The best cuts, and for each word the odds against its tag."""
        chances = np.ones(len(evidence.batch.words), np.float32)
        cuts = Cuts(np.ones_like(evidence.batch.words), np.zeros_like(evidence.batch.words))
        for text, start in zip(_attributes(evidence), evidence.batch.bounds[:-1], strict=True):
            with self._lock:
                tags = self._tagger.tag(text)
                chances[start : start + len(tags)] = list(map(self._tagger.marginal, tags, count()))
            for word, tag in enumerate(tags, start):
                cuts.labels[word] = int(tag[1:])
                if tag[0] == "I" and word > start and cuts.labels[word - 1] == cuts.labels[word]:
                    cuts.lengths[word] += cuts.lengths[word - 1]
                    cuts.lengths[word - 1], cuts.labels[word - 1] = 0, OUTSIDE
        return cuts, np.maximum(1 / chances - 1, 0)

    def to_files(self) -> Part:
        return {FILE: self._content}

    @classmethod
    def from_files(cls, part: Part) -> Crf:
        return cls(part[FILE])


def _tags(cuts: Cuts) -> list[str]:
    """IOB tags, by the number of the label. A word outside any slot is B0."""
    return [
        f"{'I' if position else 'B'}{label}"
        for length, label in zip(cuts.lengths.tolist(), cuts.labels.tolist(), strict=True)
        for position in range(length)
    ]


def _attributes(evidence: Evidence) -> Iterator[list[list[str]]]:
    """The names of each word's features, text by text."""
    word_keys = evidence.word_keys()
    list_tags = _list_tags(evidence, evidence.matches, evidence.levels, "list")
    seen = evidence.seen_values
    seen_tags = _list_tags(evidence, seen, (5 * seen.weights).astype(np.int64), "seen")
    guesses = evidence.domain_guesses
    for number, (start, end) in enumerate(pairwise(evidence.batch.bounds.tolist())):
        bias = ["bias"] if guesses is None else ["bias", f"domain{guesses[number]}"]
        text = [[*bias, *map(str, filter(None, keys))] for keys in word_keys[start:end].tolist()]
        for word, names in enumerate(text, start):
            names += seen_tags[word]
            for other in range(max(word - WINDOW, start), min(word + WINDOW + 1, end)):
                names += [f"{other - word}{tag}" for tag in list_tags[other]]
        yield text


def _list_tags(
    evidence: Evidence, matches: Matches, levels: Indices, family: str
) -> list[dict[str, None]]:
    """Each word's B and I tags from every nested list, in a fixed order and without repeats."""
    tags: list[dict[str, None]] = [{} for _ in evidence.traits]
    columns = (evidence.first_rows(matches), matches.word_counts, matches.lists, levels)
    for first, length, number, level in zip(*(each.tolist() for each in columns), strict=True):
        for word in range(first, first + length):
            for nested in range(level + 1):
                tags[word][f"{'I' if word > first else 'B'}-{family}{number}.{nested}"] = None
    return tags
