"""`clicklex.DomainClassifier`."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils import check_consistent_length, column_or_1d
from sklearn.utils._param_validation import StrOptions
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from clicklex.domains import KINDS
from clicklex.domains.training import train_classifier
from clicklex.estimators.base import Lists, TextEstimator, batches, lexicon_of, tokens_of
from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.warehouse.database import Database


class DomainClassifier(ClassifierMixin, TextEstimator):  # type: ignore[misc]
    """Gives each text a domain, or intent.

    Parameters
    ----------
    kind : {"linear", "stumps"}, optional
        By default, whichever does better on held-out texts.
    lists : dict or Warehouse, optional
        By name, each list's phrases or their weights; or a warehouse, for its weighted lists.
    encoder : str, optional
        The name or folder of a pretrained encoder.
    language : str, default="en"
        Whose word frequencies tell a strange text from a familiar one.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels, in order.
    training_ : TrainedClassifier
        The classifier, its lists, and how each kind did on held-out texts.

    Examples
    --------
    >>> model = DomainClassifier().fit(["play a song", "stop it now"], ["play", "stop"])
    >>> model.predict(["play jazz"]).tolist()
    ['play']
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "kind": [StrOptions(set(KINDS)), None],
        "lists": [Mapping, Database, Lexicon, None],
        "encoder": [str, PathLike, None],
        "language": [str],
    }

    def __init__(
        self,
        *,
        kind: str | None = None,
        lists: Lists = None,
        encoder: str | None = None,
        language: str = "en",
    ) -> None:
        self.kind = kind
        self.lists = lists
        self.encoder = encoder
        self.language = language

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Learn from texts, and a label for each. A model folder holds the labels as strings."""
        texts, labels = tokens_of(X), column_or_1d(y, warn=True)
        check_consistent_length(texts, labels)
        if missing := [
            row for row, each in enumerate(labels) if each in (None, "") or each != each
        ]:
            raise ValueError(f"Every text needs a label, and row {missing[0]} has none.")
        check_classification_targets(labels)
        self.fit_examples(list(map(Example, texts, map(str, labels))))
        self.classes_: NDArray[Any] = np.unique(labels)
        return self

    def fit_examples(self, examples: Sequence[Example], **from_warehouse: Any) -> Self:
        """`fit`, for a warehouse's examples and whatever else `train_classifier` takes from one."""
        self._validate_params()
        self.training_ = train_classifier(
            examples,
            lexicon_of(self.lists),
            [self.kind] if self.kind else KINDS,
            self._opened_encoder(),
            language=self.language,
            **from_warehouse,
        )
        self.classes_ = np.array(self.training_.classifier.domains)
        return self

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The chance of each of `classes_`, if the text is in one of them. Rows add up to 1."""
        check_is_fitted(self)
        texts, (classifier, lexicon, _) = tokens_of(X), self.training_
        # A label whose texts have no words is not learned, and keeps a chance of 0.
        places = {str(label): place for place, label in enumerate(self.classes_)}
        probabilities = np.zeros((len(texts), len(places)))
        if texts:
            probabilities[:, [places[domain] for domain in classifier.domains]] = np.vstack(
                [
                    classifier.probabilities(batch, lexicon.match([text.words for text in batch]))
                    for batch in batches(texts)
                ]
            )
        return probabilities

    def predict(self, X: Any) -> NDArray[Any]:
        """The likeliest of `classes_` for each text, even for one in which nothing is known."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        labels: NDArray[Any] = self.classes_[likeliest]
        return labels

    def save(self, folder: str | PathLike[str]) -> None:
        """Add the classifier and its lists to a model folder, for `clicklex.load`."""
        check_is_fitted(self)
        self.training_.save(Path(folder))
