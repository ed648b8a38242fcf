"""The paper's Table 3: each kind with no list, unweighted lists and weighted ones."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clicklex.domains import KINDS
from clicklex.domains.classifier import DomainClassifier
from clicklex.domains.training import domains_of, fit_scorers, train_classifier
from clicklex.encoder import RememberingEncoder, TextEncoder
from clicklex.errors import ClicklexError
from clicklex.evaluation.bootstrap import Floats, Gain, f1, paired_gain
from clicklex.evaluation.splits import Split


class System(NamedTuple):
    kind: str
    lists: str


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The true domain of each test utterance, and what each system took it for."""

    truth: NDArray[np.str_]
    predictions: dict[System, NDArray[np.str_]]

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
) -> Evaluation:
    """Train and test every system on each split. With no lists, there is one for each kind."""
    remembering = RememberingEncoder(encoder) if encoder else None
    truth: list[str | None] = []
    predictions: dict[System, list[str]] = {}
    for number, split in enumerate(splits, start=1):
        if len(domains_of(split.train)) < 2:
            raise ClicklexError(
                f"Fold {number} leaves only one domain to train on. "
                "Label more utterances of the others, or name a test file with --test."
            )
        texts = [example.tokens for example in split.test]
        truth += [example.domain for example in split.test]
        for kind in kinds:
            for lists, lexicon in split.compared_lexicons().items():
                report(f"Split {number}: {kind}, {lists}")
                classifier = _fit(split._replace(lexicon=lexicon), kind, remembering)
                answers = classifier.predict(texts, lexicon.match([text.words for text in texts]))
                predictions.setdefault(System(kind, lists), []).extend(
                    answer.domain for answer in answers
                )
    return Evaluation(np.array(truth), {key: np.array(each) for key, each in predictions.items()})


def _fit(split: Split, kind: str, encoder: TextEncoder | None) -> DomainClassifier:
    if encoder:
        return train_classifier(split.train, split.lexicon, [kind], encoder).classifier
    # A lone scorer's scale changes no answer, so there is no need to validate.
    scorers = fit_scorers(split.train, split.lexicon, [kind])
    return DomainClassifier(domains_of(split.train), scorers, {kind: 1.0})
