"""Score held-out utterances with models that never saw them, and judge sums of those scores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from clicklex.domains import clicks
from clicklex.domains.calibration import LEAST_SCALE, Floats, calibration_error, fit_scales
from clicklex.domains.classifier import softmax
from clicklex.domains.familiarity import Familiarity
from clicklex.domains.ngrams import Indices
from clicklex.domains.scorer import Batch, Scorer, Scores
from clicklex.evaluation.examples import Example
from clicklex.evaluation.splits import hold_out
from clicklex.lexicon.lexicon import Lexicon
from clicklex.text.encoder import TextEncoder

FOLD_COUNT = 5
# Folds are held out in turn until this many utterances have been, so a big corpus needs only one.
ENOUGH_HELD_OUT = 1000
# Click features that alone cut the log loss by this share are strong enough to place new names.
STRONG_CLICKS_GAIN = 0.5
# They then get at least this share of the weight that they would have alone.
STRONG_CLICKS_SHARE = 0.6

Learner = Callable[[Sequence[Example]], Mapping[str, Scorer]]


class Title(NamedTuple):
    """An example that is unlike what people type. It counts for less, and is never held out."""

    example: Example
    weight: float


class Trial(NamedTuple):
    """How one kind, or a sum of kinds, did on held-out utterances, and its calibrating scales."""

    kinds: tuple[str, ...]
    held_out_count: int
    accuracy: float
    log_loss: float
    calibration_error: float
    scales: dict[str, float]
    probabilities: Floats  # A row for each held-out utterance.


class Validation:
    """The same held-out utterances for every model. With scant data there are none."""

    def __init__(
        self,
        examples: Sequence[Example],
        lexicon: Lexicon,
        encoder: TextEncoder | None = None,
        enough: int = ENOUGH_HELD_OUT,
        titles: Sequence[Title] = (),
    ) -> None:
        self._folds: list[tuple[list[Example], Batch]] = []
        held_out: list[Example] = []
        for train, test in _splits(examples):
            texts = [example.tokens.words for example in test]
            vectors = encoder.sentence_vectors(texts) if encoder else None
            self._folds.append((train, Batch(texts, lexicon.match_for_training(texts), vectors)))
            held_out += test
            if len(held_out) >= enough:
                break
        self.labels = labels_of(held_out, domains_of(with_titles(examples, titles)))

    def __len__(self) -> int:
        return len(self.labels)

    def scores(self, learn: Learner) -> dict[str, Scores]:
        """The held-out scores of each scorer that `learn` gives."""
        scores: dict[str, list[Scores]] = {}
        for train, batch in self._folds:
            for name, scorer in learn(train).items():
                scores.setdefault(name, []).append(scorer.scores(batch))
        return {name: np.vstack(by_fold) for name, by_fold in scores.items()}

    def familiarities(
        self, learn: Callable[[Sequence[Example]], Familiarity], trial: Trial
    ) -> Floats:
        """How familiar each held-out utterance is, to the domain that a trial took it for."""
        ends = np.cumsum([len(batch.texts) for _, batch in self._folds])
        by_fold = zip(self._folds, np.split(trial.probabilities, ends[:-1]), strict=True)
        return np.concatenate(
            [
                learn(train).scores(batch.texts, batch.matches, probabilities)
                for (train, batch), probabilities in by_fold
            ]
        )

    def trial(self, kinds: tuple[str, ...], scores: Mapping[str, Scores]) -> Trial:
        """How the best weighted sum of these scores does.

        Held-out utterances often repeat training's names, which hides what clicks are worth on
        new ones. So strong click features get a minimum weight, where that costs no accuracy.
        """
        best = self._trial(kinds, scores, {})
        if clicks.NAME in scores and (scale := self.strong_click_scale(scores[clicks.NAME])):
            floors = dict.fromkeys(scores, (1 - STRONG_CLICKS_SHARE) * LEAST_SCALE)
            floored = self._trial(
                kinds, scores, floors | {clicks.NAME: STRONG_CLICKS_SHARE * scale}
            )
            return floored if floored.accuracy >= best.accuracy else best
        return best

    def strong_click_scale(self, click_scores: Scores) -> float | None:
        """The scale of click scores on their own, or None if they are not strong."""
        alone = self._trial((), {clicks.NAME: click_scores}, {})
        prior_loss = -np.log(np.bincount(self.labels)[self.labels] / len(self)).mean()
        is_strong = alone.log_loss <= (1 - STRONG_CLICKS_GAIN) * prior_loss
        return alone.scales[clicks.NAME] if is_strong else None

    def _trial(
        self, kinds: tuple[str, ...], scores: Mapping[str, Scores], floors: Mapping[str, float]
    ) -> Trial:
        stacked = np.stack(list(scores.values()), axis=-1, dtype=np.float64)
        least_scales = [floors.get(name, LEAST_SCALE) for name in scores]
        scales, log_loss = fit_scales(stacked, self.labels, least_scales)
        probabilities = softmax(stacked @ scales)
        is_right = probabilities.argmax(axis=1) == self.labels
        return Trial(
            kinds=kinds,
            held_out_count=len(self),
            accuracy=float(is_right.mean()),
            log_loss=log_loss,
            calibration_error=calibration_error(probabilities.max(axis=1), is_right),
            scales=dict(zip(scores, scales.tolist(), strict=True)),
            probabilities=probabilities,
        )


def with_titles(examples: Sequence[Example], titles: Sequence[Title]) -> list[Example]:
    return [*examples, *(title.example for title in titles)]


def domains_of(examples: Sequence[Example]) -> tuple[str, ...]:
    return tuple(sorted({example.domain for example in examples if example.domain}))


def labels_of(examples: Sequence[Example], domains: Sequence[str | None]) -> Indices:
    numbers = {domain: number for number, domain in enumerate(domains)}
    return np.array([numbers[example.domain] for example in examples], np.int64)


def _splits(examples: Sequence[Example]) -> Iterator[tuple[list[Example], list[Example]]]:
    """Folds in which training sees every domain, as the final model will."""
    fold_count = min(FOLD_COUNT, len({example.tokens.normalized for example in examples}))
    for fold in range(fold_count):
        train, held_out = hold_out(examples, fold_count, fold)
        known = set(domains_of(train))
        if test := [example for example in held_out if example.domain in known]:
            yield train + [example for example in held_out if example.domain not in known], test
