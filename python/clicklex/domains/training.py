"""Train a domain classifier: compare models on held-out utterances, then fit the best on all."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clicklex.domains import KINDS
from clicklex.domains.boosted import StumpScorer
from clicklex.domains.calibration import calibration_error, fit_scales
from clicklex.domains.classifier import PART, DomainClassifier, softmax
from clicklex.domains.dropout import lessons_with_dropout
from clicklex.domains.linear import LinearScorer
from clicklex.domains.ngrams import Indices
from clicklex.domains.scorer import Batch, Lessons, Scorer, Scores
from clicklex.domains.semantic import KernelScorer, LogisticScorer
from clicklex.encoder import RememberingEncoder, TextEncoder, Vectors
from clicklex.errors import ClicklexError
from clicklex.evaluation.examples import Example
from clicklex.evaluation.splits import hold_out
from clicklex.lexicon.lexicon import Lexicon
from clicklex.lexicon.storage import write_with_lists

LEARNERS: dict[str, Callable[[Lessons], Scorer]] = {
    "linear": LinearScorer.fit,
    "stumps": StumpScorer.fit,
}
# With an encoder, these join whichever of the above is chosen.
VECTOR_LEARNERS: dict[str, Callable[[Vectors, Indices], Scorer]] = {
    "logistic": LogisticScorer.fit,
    "kernel": KernelScorer.fit,
}

FOLD_COUNT = 5
# Folds are held out in turn until this many utterances have been, so a big corpus needs only one.
ENOUGH_HELD_OUT = 1000


class Trial(NamedTuple):
    """How one kind, or a sum of kinds, did on held-out utterances, and its calibrating scales."""

    kinds: tuple[str, ...]
    held_out_count: int
    accuracy: float
    log_loss: float
    calibration_error: float
    scales: dict[str, float]


class Training(NamedTuple):
    """A classifier, its lists, and its trials: the best first, or none if data is scant."""

    classifier: DomainClassifier
    lexicon: Lexicon
    trials: list[Trial]

    def save(self, folder: Path | str) -> None:
        """Add the classifier and its lists to a model folder."""
        write_with_lists(Path(folder), self.lexicon, {PART: self.classifier.to_part()})


def with_domains(examples: Sequence[Example]) -> list[Example]:
    """The examples that a classifier can learn from. They must hold two domains or more."""
    labelled = [example for example in examples if example.domain and example.tokens.words]
    domains = domains_of(labelled)
    if not examples:
        raise ClicklexError("There are no utterances. Add some with `clicklex build --utterances`.")
    if not domains:
        raise ClicklexError(
            "No utterance has both words and a domain. Add a file that labels domains or intents, "
            "such as a table with the columns text and domain."
        )
    if len(domains) == 1:
        raise ClicklexError(
            f"Every labelled utterance has the domain {domains[0]!r}. "
            "A classifier needs two domains or more."
        )
    return labelled


def domains_of(examples: Sequence[Example]) -> tuple[str, ...]:
    return tuple(sorted({example.domain for example in examples if example.domain}))


def train_classifier(
    examples: Sequence[Example],
    lexicon: Lexicon,
    kinds: Sequence[str] = KINDS,
    encoder: TextEncoder | None = None,
    report: Callable[[str], None] = lambda step: None,
) -> Training:
    """Fit the best of `kinds` on all the examples, with calibrated confidence."""
    examples = with_domains(examples)
    remembering = RememberingEncoder(encoder) if encoder else None
    trials = _run_trials(examples, lexicon, kinds, remembering, report)
    chosen = trials[0].kinds if trials else kinds[:1]
    report(f"Training {' + '.join(chosen)} on all {len(examples):,} utterances")
    scorers = fit_scorers(examples, lexicon, chosen, remembering)
    scales = trials[0].scales if trials else dict.fromkeys(scorers, 1.0)
    classifier = DomainClassifier(domains_of(examples), scorers, scales, encoder)
    return Training(classifier, lexicon, trials)


def fit_scorers(
    examples: Sequence[Example],
    lexicon: Lexicon,
    kinds: Sequence[str],
    encoder: TextEncoder | None = None,
) -> dict[str, Scorer]:
    """A scorer for each kind, and two more if there is an encoder."""
    texts = [example.tokens.words for example in examples]
    labels = _labels(examples, domains_of(examples))
    lessons = lessons_with_dropout(texts, labels, lexicon)
    with warnings.catch_warnings():
        # scikit-learn suspects a regression problem when most domains have one utterance.
        warnings.filterwarnings("ignore", "The number of unique classes")
        scorers = {name: LEARNERS[name](lessons) for name in kinds}
        if encoder:
            vectors = encoder.sentence_vectors(texts)
            scorers |= {name: fit(vectors, labels) for name, fit in VECTOR_LEARNERS.items()}
    return scorers


def _run_trials(
    examples: Sequence[Example],
    lexicon: Lexicon,
    kinds: Sequence[str],
    encoder: TextEncoder | None,
    report: Callable[[str], None],
) -> list[Trial]:
    held_out: list[Example] = []
    scores: dict[str, list[Scores]] = {}
    for train, test in _validation_splits(examples):
        report(f"Validating {' and '.join(kinds)} on {len(test):,} held-out utterances")
        texts = [example.tokens.words for example in test]
        vectors = encoder.sentence_vectors(texts) if encoder else None
        batch = Batch(texts, lexicon.match_for_training(texts), vectors)
        for name, scorer in fit_scorers(train, lexicon, kinds, encoder).items():
            scores.setdefault(name, []).append(scorer.scores(batch))
        held_out += test
        if len(held_out) >= ENOUGH_HELD_OUT:
            break
    if not held_out:
        return []
    labels = _labels(held_out, domains_of(examples))
    candidates: list[tuple[str, ...]] = [(kind,) for kind in kinds]
    if encoder and len(kinds) > 1:
        # Beside an encoder's time, that of running every kind is nothing.
        candidates.append(tuple(kinds))
    trials = [_trial(candidate, scores, labels) for candidate in candidates]
    # Log loss, unlike accuracy, does not turn on one or two utterances when models are close.
    return sorted(trials, key=lambda trial: trial.log_loss)


def _trial(kinds: tuple[str, ...], fold_scores: dict[str, list[Scores]], labels: Indices) -> Trial:
    names = [name for name in (*kinds, *VECTOR_LEARNERS) if name in fold_scores]
    scores = np.stack([np.vstack(fold_scores[name]) for name in names], axis=-1, dtype=np.float64)
    scales, log_loss = fit_scales(scores, labels)
    probabilities = softmax(scores @ scales)
    is_right = probabilities.argmax(axis=1) == labels
    return Trial(
        kinds=kinds,
        held_out_count=len(labels),
        accuracy=float(is_right.mean()),
        log_loss=log_loss,
        calibration_error=calibration_error(probabilities.max(axis=1), is_right),
        scales=dict(zip(names, scales.tolist(), strict=True)),
    )


def _validation_splits(
    examples: Sequence[Example],
) -> Iterator[tuple[list[Example], list[Example]]]:
    """Folds in which training sees every domain, as the final model will."""
    fold_count = min(FOLD_COUNT, len({example.tokens.normalized for example in examples}))
    for fold in range(fold_count):
        train, held_out = hold_out(examples, fold_count, fold)
        known = set(domains_of(train))
        if test := [example for example in held_out if example.domain in known]:
            yield train + [example for example in held_out if example.domain not in known], test


def _labels(examples: Sequence[Example], domains: Sequence[str | None]) -> Indices:
    numbers = {domain: number for number, domain in enumerate(domains)}
    return np.array([numbers[example.domain] for example in examples], np.int64)
