"""A trained slot tagger."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from clicklex.lexicon.lexicon import Lexicon, Matches
from clicklex.lexicon.storage import write_with_lists
from clicklex.model.folder import Part
from clicklex.tagging import crf
from clicklex.tagging.batch import Batch
from clicklex.tagging.extractor import Extractor
from clicklex.tagging.semi_crf import SemiCrf
from clicklex.text.spans import Slot
from clicklex.text.tokens import Texts

PART = "tagger"


@dataclass(frozen=True, eq=False)
class Tagger:
    """Finds slots in texts. The lists are an argument, so they can change without retraining."""

    extractor: Extractor
    model: SemiCrf | crf.Crf

    def tag(
        self, texts: Texts, lexicon: Lexicon, matches: Matches | None = None
    ) -> list[list[Slot]]:
        """The slots of each text of normalised words, from left to right. They never overlap.

        A caller that already has the lexicon's `matches` in these texts may pass them.
        """
        batch = Batch(texts)
        cuts = self.model.cut(self.extractor.evidence(batch, lexicon, matches))
        return batch.slots(cuts, self.extractor.slot_names)

    def save(self, folder: Path | str, lexicon: Lexicon) -> None:
        """Put the tagger and its lists in a model folder, keeping the folder's other parts."""
        write_with_lists(Path(folder), lexicon, {PART: self.to_part()})

    def to_part(self) -> Part:
        return {**self.extractor.to_files(), **self.model.to_files()}

    @classmethod
    def from_part(cls, part: Part) -> Tagger:
        extractor = Extractor.from_files(part)
        if crf.FILE in part:
            return cls(extractor, crf.Crf.from_files(part))
        return cls(extractor, SemiCrf.from_files(part, len(extractor.slot_names) + 1))
