"""The click features of an utterance, in each of the forms in which it is looked up."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from clicklex.domains.click_features.logged_queries import STEPS, LoggedQueries
from clicklex.domains.click_features.stock_words import StockWords
from clicklex.domains.click_features.syntax import DependencyParser
from clicklex.domains.sparse_matrix import SparseMatrix
from clicklex.model.folder import Part
from clicklex.text.memory import once_per_text
from clicklex.text.tokens import Texts

if TYPE_CHECKING:
    from clicklex.translation.translator import Translator

ORIGINAL, TRANSFORMED, TRANSLATED = ("original", "transformed", "translated")

SITE_COUNT = 1000
# Each form has a column for each site, and then these.
NOT_IN_LOG, NO_PART_IN_LOG = SITE_COUNT, SITE_COUNT + 1
FORM_WIDTH = SITE_COUNT + 2

# How many translations are looked up. It was chosen on the simulated log of seed 1.
N_BEST, FORMAT_1_N_BEST = 25, 10
TRANSLATOR_PREFIX = "translator-"

# For each text, the queries that it may be rewritten to, the best first. There is at least one.
Rewriter = Callable[[Texts], Sequence[Texts]]


@dataclass(frozen=True, eq=False)
class ClickFeatures:
    """Looks utterances up in a log. It never changes, so threads may share one.

    The paper looks up one query for each form. With `backs_off`, the first of the n best that is
    logged stands in for it, or else its longest logged part.
    """

    log: LoggedQueries
    stock_words: StockWords
    parser: DependencyParser | None = None
    translator: Translator | None = None
    forms: tuple[str, ...] = (ORIGINAL, TRANSFORMED)
    backs_off: bool = True
    n_best: int = N_BEST
    cached_rewriters: Mapping[str, Rewriter] = field(default_factory=dict)

    def name_of(self, form: str) -> str:
        """A form as users see it. Only a parser's transformation is called syntactic."""
        if form == TRANSFORMED:
            return "syntactic transformation" if self.parser else "stock words removed"
        return form

    def with_translator(self, translator: Translator) -> ClickFeatures:
        """These features, and those of the translated utterance."""
        return replace(self, translator=translator, forms=(*self.forms, TRANSLATED))

    def using(self, *forms: str, backs_off: bool = True) -> ClickFeatures:
        """The features of these forms alone, without what only the others need."""
        return replace(
            self,
            forms=forms,
            backs_off=backs_off,
            parser=self.parser if TRANSFORMED in forms else None,
            translator=self.translator if TRANSLATED in forms else None,
        )

    def with_cache(self) -> ClickFeatures:
        """For training: the same features, but no text is rewritten twice."""
        rewriters = {form: once_per_text(partial(self.rewrite, form)) for form in self.forms}
        return replace(self, cached_rewriters=rewriters)

    def rewrite(self, form: str, texts: Texts) -> Sequence[Texts]:
        """Each text's candidate queries in one form."""
        if form in self.cached_rewriters:
            return self.cached_rewriters[form](texts)
        if form == TRANSLATED and self.translator:
            n_best = self.translator.n_best(texts, self.n_best)
            return [[query.split() for query in queries or [""]] for queries in n_best]
        if form == TRANSFORMED and self.parser:
            texts = self.parser.transform(texts, self.stock_words.salient_places(texts))
        elif form == TRANSFORMED:
            texts = self.stock_words.remove(texts)
        return [[words] for words in texts]

    def of(self, texts: Texts) -> SparseMatrix:
        """A sparse matrix with a row for each text, and FORM_WIDTH columns for each form."""
        queries = [query for form in self.forms for query in self._queries(form, texts)]
        if self.backs_off:
            found = self.log.find_longest_parts(queries, self.stock_words.function_words)
        else:
            found = self.log.find(queries)
        part_counts = np.bincount(found.texts, minlength=len(queries))
        # Parts of equal length share the weight, and a part weighs less than the whole text.
        shares = np.sqrt(found.coverage) / part_counts[found.texts] / STEPS
        probabilities = self.log.steps[found.queries] * shares[:, np.newaxis]
        unlogged = np.setdiff1d(np.arange(len(queries)), found.texts[found.is_whole], True)
        unknown = np.flatnonzero(part_counts == 0)

        numbers = [np.repeat(found.texts, probabilities.shape[1]), unlogged, unknown]
        flags = np.repeat([NOT_IN_LOG, NO_PART_IN_LOG], [len(unlogged), len(unknown)])
        forms, rows = np.divmod(np.concatenate(numbers), len(texts))
        columns = forms * FORM_WIDTH + np.append(self.log.sites[found.queries], flags)
        values = np.append(probabilities, np.ones(len(flags)))
        return SparseMatrix(values, rows, columns, (len(texts), FORM_WIDTH * len(self.forms)))

    def _queries(self, form: str, texts: Texts) -> Texts:
        """The first of each text's candidates that is in the log, or else the best."""
        candidates = self.rewrite(form, texts)
        queries = [each[0] for each in candidates]
        if self.backs_off and form == TRANSLATED:
            flat = list(chain.from_iterable(candidates))
            owners = [text for text, each in enumerate(candidates) for _ in each]
            for number in reversed(self.log.find(flat).texts.tolist()):
                queries[owners[number]] = flat[number]
        return queries

    def to_part(self) -> Part:
        """Everything that the features depend on, so that no later training can change them."""
        settings = {"forms": self.forms, "backs_off": self.backs_off, "n_best": self.n_best}
        translator = self.translator.to_part() if self.translator else {}
        return {
            "click-features.json": json.dumps(settings).encode(),
            **self.log.to_part(),
            **self.stock_words.to_part(),
            **(self.parser.to_part() if self.parser else {}),
            **{TRANSLATOR_PREFIX + name: content for name, content in translator.items()},
        }

    @classmethod
    def from_part(cls, part: Part) -> ClickFeatures:
        settings = json.loads(part["click-features.json"])
        return cls(
            LoggedQueries.from_part(part),
            StockWords.from_part(part),
            DependencyParser.from_part(part),
            _translator_in(part) if TRANSLATED in settings["forms"] else None,
            tuple(settings["forms"]),
            settings["backs_off"],
            settings.get("n_best", FORMAT_1_N_BEST),
        )


def _translator_in(part: Part) -> Translator:
    from clicklex.translation.translator import Translator  # Other models never wait for it.

    names = (name for name in part if name.startswith(TRANSLATOR_PREFIX))
    return Translator.from_part(
        {name.removeprefix(TRANSLATOR_PREFIX): part[name] for name in names}
    )
