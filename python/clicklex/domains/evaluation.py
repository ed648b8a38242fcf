"""Paper 1's Table 3: each kind with no list, unweighted lists and weighted ones."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from clicklex.domains import KINDS
from clicklex.domains.classifier import DomainClassifier
from clicklex.domains.click_evaluation import ClickExperiment, subsets
from clicklex.domains.click_features.features import ClickFeatures
from clicklex.domains.training import fit_scorers, train_classifier
from clicklex.domains.validation import domains_of
from clicklex.errors import ClicklexError
from clicklex.evaluation.bootstrap import Floats, Gain, f1, paired_gain
from clicklex.evaluation.examples import Example
from clicklex.evaluation.splits import Split
from clicklex.text.encoder import RememberingEncoder, TextEncoder


class System(NamedTuple):
    """A kind of classifier, its lists, and its row in the table of click features, if any."""

    kind: str
    lists: str
    clicks: str = ""


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The true domain of each test utterance, and what each system took it for."""

    truth: NDArray[np.str_]
    predictions: dict[System, NDArray[np.str_]]
    # The columns of the table of click features: which utterances belong to each.
    subsets: dict[str, NDArray[np.bool_]] = field(default_factory=dict)

    def of_subset(self, name: str) -> Self:
        members = self.subsets[name]
        predictions = {system: each[members] for system, each in self.predictions.items()}
        return type(self)(self.truth[members], predictions)

    def systems(self, kind: str, with_clicks: bool) -> list[System]:
        return [
            each
            for each in self.predictions
            if (each.kind, bool(each.clicks)) == (kind, with_clicks)
        ]

    def domain_sizes(self) -> dict[str, int]:
        domains, sizes = np.unique(self.truth, return_counts=True)
        return dict(zip(domains.tolist(), sizes.tolist(), strict=True))

    def f1(self, system: System, domain: str | None = None) -> float:
        """One domain's F1, or that over all of them, which is the accuracy."""
        return float(f1(self._counts(system, domain).sum(axis=0)))

    def macro_f1(self, system: System) -> float:
        return float(np.mean([self.f1(system, domain) for domain in self.domain_sizes()]))

    def gain(self, before: System, after: System, domain: str | None = None) -> Gain:
        return paired_gain(self._counts(before, domain), self._counts(after, domain))

    def _counts(self, system: System, domain: str | None) -> Floats:
        predicted = self.predictions[system]
        if domain is None:
            counts = np.broadcast_arrays(predicted == self.truth, True, True)
        else:
            is_predicted, is_true = predicted == domain, self.truth == domain
            counts = (is_predicted & is_true, is_predicted, is_true)
        return np.column_stack(counts).astype(np.float64)


def evaluate_classifiers(
    splits: Iterable[Split],
    kinds: Sequence[str] = KINDS,
    encoder: TextEncoder | None = None,
    report: Callable[[str], None] = lambda step: None,
    click_features: ClickFeatures | None = None,
) -> Evaluation:
    """Train and test every system on each split. With no lists, there is one for each kind."""
    cached_encoder = RememberingEncoder(encoder) if encoder else None
    features = click_features.with_cache() if click_features else None
    tested: list[Example] = []
    predictions: dict[System, list[str]] = {}
    for number, split in enumerate(splits, start=1):
        if len(domains_of(split.train)) < 2:
            raise ClicklexError(
                f"Fold {number} leaves only one domain to train on. "
                "Label more utterances of the others, or name a test file with --test."
            )
        texts = [example.tokens for example in split.test]
        tested += split.test
        fitted = {}
        for kind in kinds:
            for lists, lexicon in split.compared_lexicons().items():
                report(f"Split {number}: {kind}, {lists}")
                classifier = _fit(split._replace(lexicon=lexicon), kind, cached_encoder)
                fitted[kind, lists] = classifier.scorers
                matches = lexicon.match([text.words for text in texts])
                likeliest = classifier.probabilities(texts, matches).argmax(axis=1)
                predictions.setdefault(System(kind, lists), []).extend(
                    classifier.domains[number] for number in likeliest
                )
        if features:
            report(f"Split {number}: click features")
            experiment = ClickExperiment(split.train, split.test, features, cached_encoder)
            for kind in kinds:
                for row, domains in experiment.predictions(kind, fitted[kind, "no list"]).items():
                    predictions.setdefault(System(kind, "no list", row), []).extend(domains)
    return Evaluation(
        np.array([example.domain for example in tested]),
        {system: np.array(each) for system, each in predictions.items()},
        subsets(tested, features.stock_words) if features else {},
    )


def _fit(split: Split, kind: str, encoder: TextEncoder | None) -> DomainClassifier:
    if encoder:
        return train_classifier(split.train, split.lexicon, [kind], encoder).classifier
    # A lone scorer's scale changes no answer, so there is no need to validate.
    scorers = fit_scorers(split.train, split.lexicon, [kind])
    return DomainClassifier(domains_of(split.train), scorers, {kind: 1.0})
