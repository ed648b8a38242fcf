"""Train a domain classifier: compare models on held-out utterances, then fit the best on all."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clicklex.domains import KINDS, clicks
from clicklex.domains.boosted import StumpScorer
from clicklex.domains.calibration import fit_doubt
from clicklex.domains.classifier import PART, DomainClassifier
from clicklex.domains.click_features.features import TRANSLATED, ClickFeatures
from clicklex.domains.clicks import ClickScorer
from clicklex.domains.dropout import rows_with_dropout
from clicklex.domains.familiarity import Familiarity
from clicklex.domains.linear import LinearScorer
from clicklex.domains.ngrams import Indices
from clicklex.domains.regex_marks import with_marks
from clicklex.domains.scorer import Scorer, Scores, TrainingRows
from clicklex.domains.semantic import KernelScorer, LogisticScorer
from clicklex.domains.validation import Title, Trial, Validation, domains_of, labels_of, with_titles
from clicklex.errors import NothingToLearnError
from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.lexicon.storage import write_with_lists
from clicklex.model.folder import described
from clicklex.text.encoder import RememberingEncoder, TextEncoder, Vectors
from clicklex.text.patterns import Pattern
from clicklex.text.tokens import Texts

LEARNERS: dict[str, Callable[[TrainingRows], Scorer]] = {
    "linear": LinearScorer.fit,
    "stumps": StumpScorer.fit,
}
# With an encoder, these join whichever of the above is chosen.
VECTOR_LEARNERS: dict[str, Callable[[Vectors, Indices], Scorer]] = {
    "logistic": LogisticScorer.fit,
    "kernel": KernelScorer.fit,
}

# Click features cost time and space, so unless they are strong on their own they must
# cut the held-out log loss by this share.
LEAST_GAIN = 0.03

# The mean confidence that held-out utterances give up so that strange texts can be doubted, as
# chosen on validation data. A model that knows more words copes better with a new one.
SMALL_BUDGET, LARGE_BUDGET, ENCODER_BUDGET = 0.019, 0.007, 0.002
LARGE_CORPUS = 5000

RECORDED = ("held_out_count", "accuracy", "log_loss", "calibration_error")


class TrainedClassifier(NamedTuple):
    """A classifier, its lists, and its trials: the chosen first, or none if data is scant."""

    classifier: DomainClassifier
    lexicon: Lexicon
    trials: list[Trial]

    def save(self, folder: Path | str) -> None:
        """Add the classifier and its lists to a model folder."""
        scores = {name: getattr(trial, name) for trial in self.trials[:1] for name in RECORDED}
        part = described(self.classifier.to_part(), labels=self.classifier.domains, scores=scores)
        write_with_lists(Path(folder), self.lexicon, {PART: part})


def labelled_examples(examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if example.domain and example.tokens.words]


def with_domains(examples: Sequence[Example], titles: Sequence[Title] = ()) -> list[Example]:
    """The examples that a classifier can learn from. They must hold two domains or more."""
    labelled = labelled_examples(examples)
    domains = domains_of(with_titles(labelled, titles))
    if not examples:
        raise NothingToLearnError(
            "There are no utterances. Add some with `clicklex build --utterances`."
        )
    if not domains:
        raise NothingToLearnError(
            "No utterance has both words and a domain. Add a file that labels domains or intents, "
            "such as a table with the columns text and domain."
        )
    if len(domains) == 1:
        raise NothingToLearnError(
            f"Every labelled utterance has the domain {domains[0]!r}. "
            "A classifier needs two domains or more."
        )
    return labelled


def marked(example: Example, patterns: Sequence[Pattern]) -> Example:
    return example._replace(tokens=with_marks(example.tokens, patterns)) if patterns else example


def train_classifier(
    examples: Sequence[Example],
    lexicon: Lexicon,
    kinds: Sequence[str] = KINDS,
    encoder: TextEncoder | None = None,
    report: Callable[[str], None] = lambda step: None,
    click_features: ClickFeatures | None = None,
    always_clicks: bool = False,
    language: str = "en",
    titles: Sequence[Title] = (),
    patterns: Sequence[Pattern] = (),
) -> TrainedClassifier:
    """Fit the best of `kinds` on all the examples, with calibrated confidence.

    Click features join it if they help on held-out utterances, or if `always_clicks`.
    """
    examples = [marked(example, patterns) for example in with_domains(examples, titles)]
    titles = [Title(marked(example, patterns), weight) for example, weight in titles]
    everything = with_titles(examples, titles)
    cached_encoder = RememberingEncoder(encoder) if encoder else None
    validation = Validation(examples, lexicon, cached_encoder, titles=titles)
    features = click_features.with_cache() if click_features else None
    trials: list[Trial] = []
    if validation:
        report(f"Validating {' and '.join(kinds)} on {len(validation):,} held-out utterances")
        scores = validation.scores(
            lambda train: fit_scorers(train, lexicon, kinds, cached_encoder, titles)
        )
        trials = _compare_kinds(validation, kinds, scores)
        if features:
            report("Validating click features")
            trials, features = _compare_clicks(
                validation, trials, scores, features, always_clicks, titles
            )
    elif not always_clicks:
        features = None

    chosen = [kind for kind in trials[0].kinds if kind in kinds] if trials else kinds[:1]
    report(f"Training {' + '.join(chosen)} on all {len(everything):,} texts")
    scorers = fit_scorers(examples, lexicon, chosen, cached_encoder, titles)
    if features:
        scorers[clicks.NAME] = fit_click_scorer(features, everything)[clicks.NAME].without_cache()
    fit_familiarity = partial(_fit_familiarity, language, titles)
    scales, familiarity = dict.fromkeys(scorers, 1.0), fit_familiarity(examples)
    if trials:
        budget = LARGE_BUDGET if len(everything) >= LARGE_CORPUS else SMALL_BUDGET
        midpoint, sharpening = fit_doubt(
            validation.familiarities(fit_familiarity, trials[0]),
            trials[0].probabilities,
            ENCODER_BUDGET if encoder else budget,
        )
        familiarity = replace(familiarity, midpoint=midpoint, sharpening=sharpening)
        scales = trials[0].scales
    domains = domains_of(everything)
    classifier = DomainClassifier(domains, scorers, scales, encoder, familiarity, tuple(patterns))
    return TrainedClassifier(classifier, lexicon, trials)


def fit_scorers(
    examples: Sequence[Example],
    lexicon: Lexicon,
    kinds: Sequence[str],
    encoder: TextEncoder | None = None,
    titles: Sequence[Title] = (),
) -> dict[str, Scorer]:
    """A scorer for each kind, and two more if there is an encoder."""
    texts, labels = _texts_and_labels(with_titles(examples, titles))
    weights = np.append(np.ones(len(examples)), [title.weight for title in titles])
    training = rows_with_dropout(texts, labels, lexicon, weights if titles else None)
    with _allowing_small_domains():
        scorers = {name: LEARNERS[name](training) for name in kinds}
        if encoder:
            vectors = encoder.sentence_vectors(texts)
            scorers |= {name: fit(vectors, labels) for name, fit in VECTOR_LEARNERS.items()}
    return scorers


def fit_click_scorer(
    features: ClickFeatures, examples: Sequence[Example], titles: Sequence[Title] = ()
) -> dict[str, ClickScorer]:
    """The scorer of these click features, under its name."""
    texts, labels = _texts_and_labels(with_titles(examples, titles))
    with _allowing_small_domains():
        return {clicks.NAME: ClickScorer.fit(features, texts, labels)}


def _fit_familiarity(
    language: str, titles: Sequence[Title], examples: Sequence[Example]
) -> Familiarity:
    return Familiarity.fit(*_texts_and_labels(with_titles(examples, titles)), language)


def _compare_kinds(
    validation: Validation, kinds: Sequence[str], scores: Mapping[str, Scores]
) -> list[Trial]:
    candidates: list[tuple[str, ...]] = [(kind,) for kind in kinds]
    of_vectors = [name for name in VECTOR_LEARNERS if name in scores]
    if of_vectors and len(kinds) > 1:
        # An encoder is so much slower that running every kind beside it costs little.
        candidates.append(tuple(kinds))
    trials = [
        validation.trial(candidate, {name: scores[name] for name in (*candidate, *of_vectors)})
        for candidate in candidates
    ]
    # Log loss, unlike accuracy, does not turn on one or two utterances when models are close.
    return sorted(trials, key=lambda trial: trial.log_loss)


def _compare_clicks(
    validation: Validation,
    trials: list[Trial],
    scores: Mapping[str, Scores],
    features: ClickFeatures,
    is_forced: bool,
    titles: Sequence[Title],
) -> tuple[list[Trial], ClickFeatures | None]:
    """The trials, now also of the best of them with clicks, and the features to use, if any."""
    quick = features.using(*(form for form in features.forms if form != TRANSLATED))
    candidates: dict[tuple[str, ...], ClickFeatures] = {("clicks",): quick}
    if TRANSLATED in features.forms:
        # Translating takes longer than all the rest, so it is tried separately.
        candidates["clicks", "translation"] = features
    best = of_words = trials[0]
    word_scores = {name: scores[name] for name in of_words.scales}
    chosen, trials = None, list(trials)
    for names, candidate in candidates.items():
        click_scores = validation.scores(partial(fit_click_scorer, candidate, titles=titles))
        trials.append(trial := validation.trial(of_words.kinds + names, word_scores | click_scores))
        is_strong = not chosen and validation.strong_click_scale(click_scores[clicks.NAME])
        has_gain = trial.log_loss <= (1 - LEAST_GAIN) * best.log_loss
        if is_forced or ((has_gain or is_strong) and trial.accuracy >= best.accuracy):
            best, chosen = trial, candidate
    return sorted(trials, key=lambda trial: (trial is not best, trial.log_loss)), chosen


def _texts_and_labels(examples: Sequence[Example]) -> tuple[Texts, Indices]:
    return [each.tokens.words for each in examples], labels_of(examples, domains_of(examples))


@contextmanager
def _allowing_small_domains() -> Iterator[None]:
    with warnings.catch_warnings():
        # scikit-learn suspects a regression problem when most domains have one utterance.
        warnings.filterwarnings("ignore", "The number of unique classes")
        yield
