"""`clicklex.Translator`."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar, Self

import pyarrow as pa
from sklearn.utils import check_consistent_length
from sklearn.utils.validation import check_is_fitted

from clicklex.estimators.base import TextEstimator, batches, checked_texts, tokens_of
from clicklex.model.folder import described, write_parts
from clicklex.translation.corpus import LONGEST_SOURCE, LONGEST_TARGET
from clicklex.translation.metrics import token_f1
from clicklex.translation.spelling import words_to_translate
from clicklex.translation.tables import TrainingData, frequency_table
from clicklex.translation.training import LEAST_PAIRS, Report, TooFewPairsError, train
from clicklex.translation.translator import PART


class Translator(TextEstimator):
    """Turns each utterance into a search query.

    Parameters
    ----------
    encoder : str, optional
        The name or folder of a pretrained encoder.
    language : str, default="en"
        Whose word frequencies to use.

    Attributes
    ----------
    training_ : TrainedTranslator
        The translator, its phrase table, and its scores before and after tuning.
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "encoder": [str, PathLike, None],
        "language": [str],
    }

    def __init__(self, *, encoder: str | None = None, language: str = "en") -> None:
        self.encoder = encoder
        self.language = language

    def fit(self, X: Any, y: Iterable[str]) -> Self:
        """Learn from utterances, and the query for each. Empty and overlong pairs are left out."""
        utterances, queries = _words_of(X, "X"), _words_of(y, "y")
        check_consistent_length(utterances, queries)
        usable = {
            (" ".join(utterance), " ".join(query))
            for utterance, query in zip(utterances, queries, strict=True)
            if 0 < len(utterance) <= LONGEST_SOURCE and 0 < len(query) <= LONGEST_TARGET
        }
        if len(usable) < LEAST_PAIRS:
            raise TooFewPairsError(
                f"The translator needs {LEAST_PAIRS} different pairs, and has {len(usable)}."
            )
        pairs = pa.table(list(zip(*sorted(usable), strict=True)), ["utterance", "query"])
        return self.fit_data(TrainingData.of_pairs(pairs, frequency_table(self.language)))

    def fit_data(self, data: TrainingData, report: Report = lambda step: None) -> Self:
        """`fit`, for a warehouse's pairs, with its log and its tuning pairs."""
        self._validate_params()
        self.training_ = train(data, self._opened_encoder(), report)
        return self

    def predict(self, X: Any) -> list[str]:
        """The query for each utterance."""
        check_is_fitted(self)
        translator = self.training_.translator
        return [query for batch in batches(tokens_of(X)) for query in translator.queries(batch)]

    def score(self, X: Any, y: Iterable[str]) -> float:
        """The mean token F1 of the queries."""
        pairs = zip(_words_of(self.predict(X), "X"), _words_of(y, "y"), strict=True)
        return fmean(token_f1(query, truth) if query or truth else 1 for query, truth in pairs)

    def save(self, folder: str | PathLike[str]) -> None:
        """Add the translator to a model folder, for `clicklex.load`."""
        check_is_fitted(self)
        translator, _, (_, count, _, score) = self.training_
        scores = {"held_out_count": count, "tuned_score": score}
        write_parts(Path(folder), {PART: described(translator.to_part(), scores=scores)})


def _words_of(texts: Any, name: str) -> list[list[str]]:
    return [words_to_translate(text) for text in checked_texts(texts, name)]
