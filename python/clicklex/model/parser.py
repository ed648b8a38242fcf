"""Answer texts with the trained parts of a model folder."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NotRequired, TypedDict, TypeVar

from clicklex.errors import ClicklexError, FileError
from clicklex.ingest.utterances.utterance import MAX_UTTERANCE_LENGTH
from clicklex.lexicon.lexicon import Lexicon, Matches
from clicklex.lexicon.storage import PARTS_THAT_USE_LISTS, lists_part_of
from clicklex.model.folder import Part, part_names, read_part
from clicklex.text.tokens import Tokens, tokenizer_of

if TYPE_CHECKING:
    from clicklex.domains.classifier import DomainClassifier
    from clicklex.tagging.entities import Entity, EntityFinder
    from clicklex.translation.translator import Translator

# Enough to spread the cost of each NumPy call, and few enough to keep memory flat.
CHARACTERS_AT_ONCE = 250_000

Opened = TypeVar("Opened")


class RankedDomain(TypedDict):
    """A domain, and the chance that the text is in it."""

    domain: str
    confidence: float


class Parse(TypedDict):
    """What the folder's parts say about a text, or why it was refused."""

    text: str
    domain: NotRequired[str | None]
    confidence: NotRequired[float]
    domains: NotRequired[list[RankedDomain]]
    entities: NotRequired[list[Entity]]
    query: NotRequired[str]
    error: NotRequired[str]


class Parser:
    """An open model folder. It is read once and never changes, so threads may share one."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        folder = Path(folder)
        parts = part_names(folder)
        self._classifier: DomainClassifier | None = None
        self._finder: EntityFinder | None = None
        self._translator: Translator | None = None
        self._tokenizers: dict[str, Callable[[str], Tokens]] = {}
        # Each model is imported only if it is needed, since that is most of the time to start.
        if "domains" in parts:
            from clicklex.domains.classifier import DomainClassifier

            self._classifier = self._open_model(folder, "domains", DomainClassifier.from_part)
        if "translator" in parts:
            from clicklex.translation.translator import Translator

            self._translator = self._open_model(folder, "translator", Translator.from_part)
        if not (self._classifier or "tagger" in parts or self._translator):
            raise FileError(
                folder,
                "holds nothing that predicts. Run `clicklex train`.",
            )
        self._lists = {
            model: lists_part_of(model, parts) for model in PARTS_THAT_USE_LISTS if model in parts
        }
        self._lexicons = {
            part: _open(folder, part, Lexicon.from_part) for part in set(self._lists.values())
        }
        if "tagger" in parts:
            from clicklex.tagging.entities import EntityFinder
            from clicklex.tagging.tagger import Tagger

            tagger = self._open_model(folder, "tagger", Tagger.from_part)
            self._finder = EntityFinder(tagger, self._lexicons[self._lists["tagger"]])
        # Load the compiled code now, so that the first real text is as quick as the rest.
        self.parse("ready")

    def parse(self, text: str) -> Parse:
        """Read one text. One that is too long raises ClicklexError."""
        [parse] = self.parse_batch([text])
        if "error" in parse:
            raise ClicklexError(parse["error"])
        return parse

    def parse_batch(self, texts: Iterable[str]) -> list[Parse]:
        """Read many texts, far faster than one by one. One that is too long gets an `error`."""
        if isinstance(texts, str):
            raise TypeError("parse_batch takes many texts. For one, use parse.")
        parses = list(map(_begin, texts))
        group, size = [], 0
        for parse in parses:
            if "error" not in parse:
                group.append(parse)
                size += len(parse["text"]) + 1
            if group and (size >= CHARACTERS_AT_ONCE or parse is parses[-1]):
                with _garbage_collection_paused():
                    self._fill_in(group)
                group, size = [], 0
        return parses

    def _open_model(self, folder: Path, name: str, from_part: Callable[[Part], Opened]) -> Opened:
        def opened(part: Part) -> Opened:
            self._tokenizers[name] = tokenizer_of(part)
            return from_part(part)

        return _open(folder, name, opened)

    def _fill_in(self, parses: list[Parse]) -> None:
        # The models share both, unless they were trained at different times.
        @cache
        def cut_by(tokenize: Callable[[str], Tokens]) -> list[Tokens]:
            return [tokenize(parse["text"]) for parse in parses]

        @cache
        def found_by(tokenize: Callable[[str], Tokens], lists: str) -> Matches:
            return self._lexicons[lists].match([text.words for text in cut_by(tokenize)])

        def inputs_of(model: str) -> tuple[list[Tokens], Matches]:
            tokenize = self._tokenizers[model]
            return cut_by(tokenize), found_by(tokenize, self._lists[model])

        domains = None
        if self._classifier:
            answers = self._classifier.answers(*inputs_of("domains"))
            domains = [(answer["domain"], answer["confidence"]) for answer in answers]
            for parse, answer in zip(parses, answers, strict=True):
                parse.update(answer)  # type: ignore[typeddict-item]
        if self._finder:
            found = self._finder.find(*inputs_of("tagger"), domains)
            for parse, entities in zip(parses, found, strict=True):
                parse["entities"] = entities
        if self._translator:
            queries = self._translator.queries(cut_by(self._tokenizers["translator"]))
            for parse, query in zip(parses, queries, strict=True):
                parse["query"] = query


def open_translator(folder: Path) -> Translator:
    """The translator of a model folder that holds one."""
    from clicklex.translation.translator import Translator

    return _open(folder, "translator", Translator.from_part)


@contextmanager
def _garbage_collection_paused() -> Iterator[None]:
    """A batch's many small dicts would set off full collections, which can double its time."""
    if was_enabled := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _begin(text: str) -> Parse:
    if not isinstance(text, str):
        raise TypeError(f"A text must be a str, not {type(text).__name__}.")
    if len(text) > MAX_UTTERANCE_LENGTH:
        cause = f"The text has {len(text):,} characters, and the limit is {MAX_UTTERANCE_LENGTH:,}."
        return {"text": text, "error": cause}
    return {"text": text}


def _open(folder: Path, name: str, from_part: Callable[[Part], Opened]) -> Opened:
    part = read_part(folder, name)
    try:
        return from_part(part)
    except (ValueError, LookupError, TypeError, EOFError) as error:
        raise FileError(folder, f"its {name} cannot be read ({error}). Train again.") from error
