"""Try a tagger on examples that it was not trained on, to calibrate it and to judge clicks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from clicklex.evaluation.examples import Example
from clicklex.evaluation.splits import hold_out
from clicklex.lexicon.lexicon import Lexicon
from clicklex.tagging.calibration import Calibration
from clicklex.tagging.click_examples import beside_labels
from clicklex.tagging.tagger import Tagger
from clicklex.tagging.training import train_tagger
from clicklex.text.encoder import TextEncoder

FOLD_COUNT = 5
# A fifth of fewer labelled utterances than this cannot tell two taggers apart.
FEWEST_TO_JUDGE = 200
FEWEST_TO_CALIBRATE = 50
# For a tagger with fewer than that. It was fitted on the same corpora as the defaults.
SMALL_SET_CALIBRATION = Calibration(intercept=-1.1)


class Trained(NamedTuple):
    tagger: Tagger
    has_clicks: bool
    # On held-out labels, without the clicks and with them, if both were tried.
    f1s: tuple[float, float] | None = None
    # On held-out labels, for the choice that was kept.
    f1: float | None = None


class Trial(NamedTuple):
    f1: float
    calibration: Calibration


@dataclass(frozen=True)
class Trainer:
    lexicon: Lexicon
    kind: str
    encoder: TextEncoder | None

    def train(
        self, labelled: Sequence[Example], from_clicks: Sequence[Example], must_use: bool
    ) -> Trained:
        """Clicks are left out if they lower F1 on held-out labels, unless `must_use`."""
        if not _has_slots(labelled):
            return Trained(self._fit(labelled, from_clicks), bool(from_clicks))
        rest, held_out = _split(labelled)
        alone = self._fit(rest) if held_out or from_clicks else None
        if alone and from_clicks:
            from_clicks = beside_labels(from_clicks, alone, self.lexicon)
        if not (alone and held_out):
            tagger = self._fit(labelled, from_clicks)
            return Trained(
                tagger if from_clicks else _with(tagger, SMALL_SET_CALIBRATION), bool(from_clicks)
            )

        slots, f1s = alone.extractor.slot_names, None
        trial = without = self._try(alone, held_out, slots)
        if from_clicks:
            trial = self._try(self._fit(rest, from_clicks), held_out, slots)
            f1s = (without.f1, trial.f1)
            if trial.f1 < without.f1 and len(labelled) >= FEWEST_TO_JUDGE and not must_use:
                trial, from_clicks = without, ()
        tagger = _with(self._fit(labelled, from_clicks), trial.calibration)
        return Trained(tagger, bool(from_clicks), f1s, trial.f1)

    def _fit(self, labelled: Sequence[Example], from_clicks: Sequence[Example] = ()) -> Tagger:
        return train_tagger(labelled, self.lexicon, self.kind, self.encoder, from_clicks)

    def _try(self, tagger: Tagger, examples: Sequence[Example], names: Sequence[str]) -> Trial:
        """Only the slots of these names count, since the labels say nothing of others."""
        texts = [example.tokens for example in examples]
        matches = self.lexicon.match_for_training([text.words for text in texts])
        evidence = tagger.extractor.evidence(texts, self.lexicon, matches)
        cuts, rival_odds = tagger.cut(evidence)
        found = tagger.slots(texts, evidence.batch, cuts, self.lexicon)
        odds, is_right = [], []
        for example, slots, offset in zip(examples, found, evidence.batch.bounds, strict=False):
            for slot in slots:
                if slot.name in names:
                    odds.append(rival_odds[offset + slot.start : offset + slot.end].max())
                    is_right.append(slot in example.slots)
        total = len(is_right) + sum(len(example.slots) for example in examples)
        return Trial(2 * sum(is_right) / max(total, 1), Calibration.fit(odds, is_right))


def _with(tagger: Tagger, calibration: Calibration) -> Tagger:
    return replace(tagger, details=replace(tagger.details, calibration=calibration))


def _has_slots(examples: Sequence[Example]) -> bool:
    return any(example.slots for example in examples)


def _split(examples: Sequence[Example]) -> tuple[Sequence[Example], Sequence[Example]]:
    """Those to train on, and those to hold out if there are enough."""
    if len({example.tokens.normalized for example in examples}) >= FEWEST_TO_CALIBRATE:
        rest, held_out = hold_out(examples, FOLD_COUNT)
        if _has_slots(rest):
            return rest, held_out
    return examples, ()
