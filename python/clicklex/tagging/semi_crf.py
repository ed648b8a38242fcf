"""A trained semi-Markov CRF: its weights, its stored form, and its best cut of each text."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from clicklex.model.arrays import array_from_bytes, array_to_bytes
from clicklex.model.folder import Part
from clicklex.tagging.extractor import Evidence
from clicklex.tagging.keys import KeyIndex
from clicklex.tagging.lattice import ROLE_COUNT, Cuts, Singles, Weights, best_cuts
from clicklex.tagging.segment_features import segment_features
from clicklex.text.encoder import Encoder, TextEncoder

# Half precision halves the folder, and is far finer than the noise of training.
STORED_TYPE = np.float16
# For a slot that is ruled out. No evidence makes up for it.
PENALTY = np.float32(50)


@dataclass(frozen=True, eq=False)
class SemiCrf:
    """The model. With an encoder, `projection` maps a word's vector, and a last 1, to scores."""

    word_index: KeyIndex
    span_index: KeyIndex
    weights: Weights
    encoder: TextEncoder | None = None
    projection: Singles | None = None

    def cut(self, evidence: Evidence) -> tuple[Cuts, Singles]:
        """The best cuts, and for each word the odds against its segment."""
        rows = segment_features(evidence, self.span_index).rows(self.word_index, self.span_index)
        if self.encoder is None or self.projection is None:
            word_scores = np.zeros((len(rows.word_rows), self.weights.words.shape[1]), np.float32)
        else:
            vectors = self.encoder.word_vectors(evidence.batch.texts)
            word_scores = vectors @ self.projection[:-1] + self.projection[-1]
        if (ruled_out := evidence.ruled_out) is not None:
            # The first columns score any segment that holds the word.
            texts = evidence.batch.text_of_each_word()
            word_scores[:, : ruled_out.shape[1]] -= PENALTY * ruled_out[texts]
        return best_cuts(self.weights, rows, word_scores)

    def to_files(self) -> Part:
        files = {
            "word-keys.npy": array_to_bytes(self.word_index.keys),
            "span-keys.npy": array_to_bytes(self.span_index.keys),
        }
        for name, table in self.weights._asdict().items():
            files[f"weights-{name}.npy"] = array_to_bytes(table.astype(STORED_TYPE))
        if self.encoder is not None and self.projection is not None:
            files |= {"projection.npy": array_to_bytes(self.projection), **self.encoder.to_part()}
        return files

    @classmethod
    def from_files(cls, part: Part, label_count: int) -> SemiCrf:
        """Compiled code checks no index, so every shape is checked here."""
        word_index, span_index = (
            KeyIndex(array_from_bytes(part[f"{name}-keys.npy"])) for name in ("word", "span")
        )
        weights = Weights(
            *(
                array_from_bytes(part[f"weights-{name}.npy"]).astype(np.float32, order="C")
                for name in Weights._fields
            )
        )
        longest = max(len(weights.lengths), 1)
        shapes = weight_shapes(word_index, span_index, longest, label_count)
        if [table.shape for table in weights] != shapes:
            raise ValueError("the weights do not fit the features")
        if (encoder := Encoder.from_part(part)) is None:
            return cls(word_index, span_index, weights)
        projection = array_from_bytes(part["projection.npy"]).astype(np.float32)
        if projection.shape != (encoder.width + 1, ROLE_COUNT * label_count):
            raise ValueError("the weights do not fit the encoder")
        return cls(word_index, span_index, weights, encoder, projection)


def weight_shapes(
    word_index: KeyIndex, span_index: KeyIndex, longest: int, label_count: int
) -> list[tuple[int, int]]:
    """The shape of each table of `Weights`."""
    return [
        (len(word_index.keys), ROLE_COUNT * label_count),
        (len(span_index.keys), label_count),
        (longest, label_count),
        (label_count + 1, label_count + 1),
    ]
