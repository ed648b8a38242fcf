"""What the classifier asks of an encoder, and one that spares training from repeating itself."""

from typing import Protocol

import numpy as np

from clicklex.encoder import Vectors
from clicklex.model.folder import Part
from clicklex.text.tokens import Texts


class SentenceEncoder(Protocol):
    def sentence_vectors(self, texts: Texts) -> Vectors: ...

    def to_part(self) -> Part: ...


class RememberingEncoder:
    """Encodes each text once, however many folds it is used in. For training: it only grows."""

    def __init__(self, encoder: SentenceEncoder) -> None:
        self._encoder = encoder
        self._vectors: dict[tuple[str, ...], Vectors] = {}

    def sentence_vectors(self, texts: Texts) -> Vectors:
        keys = list(map(tuple, texts))
        if new := [key for key in dict.fromkeys(keys) if key not in self._vectors]:
            self._vectors.update(zip(new, self._encoder.sentence_vectors(new), strict=True))
        return np.stack([self._vectors[key] for key in keys])

    def to_part(self) -> Part:
        return self._encoder.to_part()
