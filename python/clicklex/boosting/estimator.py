"""AdaBoost.MH as a scikit-learn classifier."""

from __future__ import annotations

from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils._param_validation import Interval
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from clicklex.boosting.stumps import Floats, Integers, probabilities
from clicklex.boosting.training import boost

_ACCEPTED_INPUT = {"accept_sparse": "csr", "dtype": np.float64, "ensure_all_finite": "allow-nan"}


class BoostedStumps(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """AdaBoost.MH with confidence-rated stumps, as in BoosTexter and icsiboost.

    Each round adds the stump that most lowers the exponential loss of every class against the
    rest. A stump compares one column with a threshold, and has a real vote per class for values
    below it, above it and missing (NaN). A column of zeros and ones, such as the presence of an
    n-gram, is the case with one threshold. The search is exact, and ties go to the lowest column
    and threshold, so the same data give the same model.

    Parameters
    ----------
    n_rounds : int, default=1000
        Number of stumps.
    smoothing : float, default=0.5
        Added to the weight for and against each vote, in units of one example's first weight
        (icsiboost's ``-E``). More gives smaller votes on rare evidence.

    Attributes
    ----------
    stumps_ : Stumps
        The fitted model. It can be stored as JSON, and scores with NumPy alone.
    classes_ : ndarray of shape (n_classes,)
        The labels, in the order of the votes.
    n_features_in_ : int
        Number of columns seen in `fit`.
    feature_names_in_ : ndarray of shape (n_features_in_,)
        Their names, if `X` had any.

    References
    ----------
    R. E. Schapire and Y. Singer, "BoosTexter: A Boosting-based System for Text Categorization",
    Machine Learning 39, 2000.

    Examples
    --------
    >>> X = [[0.1], [0.2], [0.8], [0.9], [np.nan]]
    >>> model = BoostedStumps(n_rounds=5).fit(X, ["junk", "junk", "film", "film", "unknown"])
    >>> model.predict([[0.7], [np.nan]]).tolist()
    ['film', 'unknown']
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "n_rounds": [Interval(Integral, 1, None, closed="left")],
        "smoothing": [Interval(Real, 0, None, closed="neither")],
    }

    def __init__(self, *, n_rounds: int = 1000, smoothing: float = 0.5) -> None:
        self.n_rounds = n_rounds
        self.smoothing = smoothing

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit the stumps.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_samples, n_features)
            NaN is missing. An entry that a sparse matrix leaves out is 0.
        y : array-like of shape (n_samples,)
            Labels, of two classes or more.
        sample_weight : array-like of shape (n_samples,), default=None
            How many examples each row stands for. The scale matters, because `smoothing` is
            measured in examples.

        Returns
        -------
        self
        """
        self._validate_params()
        X, y = validate_data(self, X, y, **_ACCEPTED_INPUT)
        check_classification_targets(y)
        counts = _check_sample_weight(sample_weight, X, dtype=np.float64, ensure_non_negative=True)
        classes, labels = np.unique(y, return_inverse=True)
        if len(np.unique(labels[counts > 0])) < 2:
            raise ValueError("boosting needs examples of two classes or more, but got one class")
        self.stumps_ = boost(
            X,
            labels,
            counts,
            n_classes=len(classes),
            n_rounds=self.n_rounds,
            smoothing=self.smoothing,
        )
        self.classes_: NDArray[Any] = classes
        return self

    def decision_function(self, X: Any) -> Floats:
        """Return each class's summed votes: half its log odds against the rest.

        The shape is (n_samples, n_classes), or (n_samples,) for the second of two classes.
        """
        scores = self._scores(X)
        return scores[:, 1] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the label with the highest score, of shape (n_samples,)."""
        best: Integers = self._scores(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Any) -> Floats:
        """Return uncalibrated probabilities, of shape (n_samples, n_classes)."""
        return probabilities(self._scores(X))

    def _scores(self, X: Any) -> Floats:
        check_is_fitted(self, "stumps_")
        return self.stumps_.scores(validate_data(self, X, reset=False, **_ACCEPTED_INPUT))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = True
        return tags
