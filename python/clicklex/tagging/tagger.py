"""A trained slot tagger."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from clicklex.lexicon.lexicon import Lexicon, Matches
from clicklex.lexicon.storage import write_with_lists
from clicklex.model.folder import Part
from clicklex.tagging import crf
from clicklex.tagging.batch import Batch
from clicklex.tagging.details import Details
from clicklex.tagging.edges import Edges, Value
from clicklex.tagging.extractor import Evidence, Extractor
from clicklex.tagging.lattice import Cuts, Singles
from clicklex.tagging.semi_crf import SemiCrf
from clicklex.text.spans import Slot, spans_of
from clicklex.text.tokens import Tokens

PART = "tagger"


@dataclass(frozen=True, eq=False)
class Tagger:
    """Finds slots in texts. The lists are an argument, so they can change without retraining."""

    extractor: Extractor
    model: SemiCrf | crf.Crf
    edges: Edges | None
    details: Details

    def tag(
        self, texts: Sequence[Tokens], lexicon: Lexicon, matches: Matches | None = None
    ) -> list[list[Slot]]:
        """The slots of each text, as runs of words from left to right. They never overlap.

        A caller that already has the lexicon's `matches` in these texts may pass them.
        """
        evidence = self.extractor.evidence(texts, lexicon, matches)
        return self.slots(texts, evidence.batch, self.cut(evidence)[0], lexicon)

    def cut(self, evidence: Evidence) -> tuple[Cuts, Singles]:
        """The segments of each text, and for each word the odds against its own."""
        cuts, rival_odds = self.model.cut(evidence)
        evidence.mend(cuts, rival_odds)
        if evidence.is_rich and not evidence.is_format_1:
            evidence.drop_doubtful(cuts, rival_odds)
        return cuts, rival_odds

    def slots(
        self, texts: Sequence[Tokens], batch: Batch, cuts: Cuts, lexicon: Lexicon
    ) -> list[list[Slot]]:
        """The slots that the model's cuts stand for."""
        found = batch.slots(cuts, self.extractor.slot_names)
        if self.edges is None:
            return found
        is_known = partial(self.extractor.is_known, lexicon)
        return [self.edges.mend(*each, is_known) for each in zip(texts, found, strict=True)]

    def values(self, text: Tokens, slots: Sequence[Slot], lexicon: Lexicon) -> list[Value]:
        """The slots that `tag` found in a text, as the characters that were typed."""
        if self.edges is None or text.is_plain():
            return [
                Value(*span, slot) for span, slot in zip(spans_of(text, slots), slots, strict=True)
            ]
        return self.edges.place(text, slots, partial(self.extractor.is_known, lexicon))

    def save(self, folder: Path | str, lexicon: Lexicon) -> None:
        """Put the tagger and its lists in a model folder, keeping the folder's other parts."""
        write_with_lists(Path(folder), lexicon, {PART: self.to_part()})

    def to_part(self) -> Part:
        edges = self.edges.to_files() if self.edges else {}
        details = self.details.to_files()
        return {**self.extractor.to_files(), **self.model.to_files(), **edges, **details}

    @classmethod
    def from_part(cls, part: Part) -> Tagger:
        extractor = Extractor.from_files(part)
        model = (
            crf.Crf.from_files(part)
            if crf.FILE in part
            else SemiCrf.from_files(part, len(extractor.slot_names) + 1)
        )
        return cls(extractor, model, Edges.from_files(part), Details.from_files(part))
