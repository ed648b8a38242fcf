"""The optional pretrained encoder: vectors for texts and for words, through ONNX Runtime."""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from clicklex.errors import ClicklexError, FileError
from clicklex.model.folder import Part
from clicklex.text.memory import once_per_text
from clicklex.text.tokens import Texts

DEFAULT_ENCODER = "all-MiniLM-L6-v2"
# The revision is pinned, so that a change on the hub cannot change what a training gives.
DEFAULT_COPY = ("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")
DEFAULT_NAMES = (DEFAULT_ENCODER, f"sentence-transformers/{DEFAULT_ENCODER}", DEFAULT_COPY[0])
NETWORK_FILE, TOKENIZER_FILE = "encoder.onnx", "encoder-tokenizer.json"
MAX_PIECES = 254
PIECES_PER_RUN = 512
# What PyTorch's exporter calls the result of each layer of a BERT.
LAYER_OUTPUT = re.compile(rb"/encoder/layer\.\d+/output/LayerNorm/Add_1_output_0")

Vectors = NDArray[np.float32]


class TextEncoder(Protocol):
    """What the models ask of an encoder."""

    def sentence_vectors(self, texts: Texts) -> Vectors: ...

    def word_vectors(self, texts: Texts) -> Vectors: ...

    def to_part(self) -> Part: ...


class Encoder:
    """A BERT-like network and its tokenizer. It reads normalised words. Threads may share one."""

    def __init__(self, network: bytes, tokenizer: bytes) -> None:
        _require_extra()
        import onnxruntime
        from tokenizers import Tokenizer

        self._files = {NETWORK_FILE: network, TOKENIZER_FILE: tokenizer}
        options = onnxruntime.SessionOptions()
        # One thread gives the same sums on every machine, and leaves parallelism to the caller.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(
                network + _middle_layer_as_output(network), options, ["CPUExecutionProvider"]
            )
            outputs = [each.name for each in self._session.get_outputs()]
            self._last_layer = outputs[0]
            self._word_layer = outputs[-1 if LAYER_OUTPUT.match(outputs[-1].encode()) else 0]
            settings = Tokenizer.from_str(tokenizer.decode())
            settings.padding = settings.truncation = None
            self._tokenizer = settings.compile()
            self._opening, self._closing = self._tokenizer.encode("").ids
            self._input_names = [each.name for each in self._session.get_inputs()]
            _, _, self.width = self._run([[self._opening, self._closing]], self._word_layer).shape
        except Exception as error:  # Neither library has a narrower class for a bad file.
            raise ClicklexError(f"The encoder cannot be used: {_first_line(error)}") from error

    @classmethod
    def open(cls, name_or_folder: str = DEFAULT_ENCODER) -> Encoder:
        """Read a folder with model.onnx and tokenizer.json, or fetch a Hugging Face model."""
        _require_extra()
        folder = Path(name_or_folder)
        if not folder.is_dir():
            return cls(*(path.read_bytes() for path in _download(name_or_folder)))
        networks = [folder / "model.onnx", folder / "onnx" / "model.onnx"]
        network = next(filter(Path.is_file, networks), None)
        if network is None or not (folder / "tokenizer.json").is_file():
            raise FileError(folder, "an encoder's folder needs model.onnx and tokenizer.json")
        return cls(network.read_bytes(), (folder / "tokenizer.json").read_bytes())

    def to_part(self) -> Part:
        """Files to add to a model's own part, so that prediction downloads nothing."""
        return self._files

    @classmethod
    def from_part(cls, part: Part) -> Encoder | None:
        """The encoder in a model's part, if it was trained with one."""
        return cls(part[NETWORK_FILE], part[TOKENIZER_FILE]) if NETWORK_FILE in part else None

    def sentence_vectors(self, texts: Texts) -> Vectors:
        """A row of unit length for each text: the mean over its word pieces."""
        vectors = np.zeros((len(texts), self.width), np.float32)
        for text, _, pieces in self._encode(texts, self._last_layer):
            vectors[text] = pieces.mean(axis=0)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
        return vectors

    def word_vectors(self, texts: Texts) -> Vectors:
        """A row for each word of each text in turn: the mean of its pieces, in context.

        Words beyond the first MAX_PIECES pieces of a text get zeros.
        """
        starts = list(accumulate(map(len, texts), initial=0))
        vectors = np.zeros((starts[-1], self.width), np.float32)
        for text, owners, pieces in self._encode(texts, self._word_layer):
            if owners:
                shares = np.arange(owners[-1] + 1)[:, np.newaxis] == owners
                shares = shares / np.maximum(shares.sum(axis=1, keepdims=True), 1)
                vectors[starts[text] : starts[text] + len(shares)] = shares @ pieces[1:-1]
        return vectors

    def _encode(self, texts: Texts, layer: str) -> Iterator[tuple[int, list[int], Vectors]]:
        """Each text's number, the word that each piece is from, and the vectors of the pieces.

        The first and last vectors are those of the markers around the text.
        """
        piece_ids = {
            word: self._tokenizer.encode(word, add_special_tokens=False).ids
            for word in set().union(*texts)
        }
        # Texts of one length run together, so no time goes on padding.
        by_length: dict[int, list[tuple[int, list[int], list[int]]]] = {}
        for text, words in enumerate(texts):
            ids = [piece for word in words for piece in piece_ids[word]][:MAX_PIECES]
            owners = [owner for owner, word in enumerate(words) for _ in piece_ids[word]]
            by_length.setdefault(len(ids), []).append((text, owners[:MAX_PIECES], ids))
        for length, group in by_length.items():
            size = PIECES_PER_RUN // (length + 2)
            for start in range(0, len(group), size):
                batch = group[start : start + size]
                marked = [[self._opening, *ids, self._closing] for _, _, ids in batch]
                for (text, owners, _), pieces in zip(batch, self._run(marked, layer), strict=True):
                    yield text, owners, pieces

    def _run(self, piece_ids: list[list[int]], layer: str) -> Any:
        ids = np.array(piece_ids, np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return self._session.run([layer], {name: inputs[name] for name in self._input_names})[0]


class RememberingEncoder:
    """Encodes a text once, however many folds and systems need it. For training: it only grows."""

    def __init__(self, encoder: TextEncoder) -> None:
        self._encoder = encoder
        self._of_sentences = once_per_text(encoder.sentence_vectors)
        self._of_words = once_per_text(self._word_vectors_by_text)

    def sentence_vectors(self, texts: Texts) -> Vectors:
        return np.stack(self._of_sentences(texts))

    def word_vectors(self, texts: Texts) -> Vectors:
        return np.concatenate(self._of_words(texts))

    def to_part(self) -> Part:
        return self._encoder.to_part()

    def _word_vectors_by_text(self, texts: Texts) -> list[Vectors]:
        return np.split(self._encoder.word_vectors(texts), list(accumulate(map(len, texts[:-1]))))


def _middle_layer_as_output(network: bytes) -> bytes:
    """Bytes to append to a network so that it also gives the layer two thirds of the way up.

    The top layer is trained to describe whole sentences, and a middle one tags words better.
    Protocol buffers merge when joined, so this needs no ONNX library.
    """
    layers = list(dict.fromkeys(LAYER_OUTPUT.findall(network)))
    if not layers:
        return b""
    message: bytes = layers[(2 * len(layers) - 1) // 3]
    for field in (1, 12, 7):  # ValueInfoProto.name, in GraphProto.output, in ModelProto.graph
        message = bytes([field << 3 | 2, len(message)]) + message
    return message


def _require_extra() -> None:
    if not all(map(find_spec, ["huggingface_hub", "onnxruntime", "tokenizers"])):
        raise ClicklexError("The encoder needs an extra. In the checkout: pip install '.[encoder]'")


def _download(name: str) -> list[Path]:
    from huggingface_hub import hf_hub_download

    repository, revision = DEFAULT_COPY if name in DEFAULT_NAMES else name.partition("@")[::2]
    try:
        return [
            Path(hf_hub_download(repository, file, revision=revision or None))
            for file in ("onnx/model.onnx", "tokenizer.json")
        ]
    except Exception as error:  # The hub's client passes on the errors of its HTTP library.
        raise ClicklexError(
            f"The encoder {name!r} is not a folder, and could not be fetched from Hugging Face: "
            f"{_first_line(error)}"
        ) from error


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
