"""Compare a parser's answers with labels: by domain, by slot and as whole frames."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from clicklex.evaluation.examples import Example
from clicklex.text.spans import Span
from clicklex.text.tokens import joined_words

ROUND_THRESHOLDS = (0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)
ERROR_COLUMNS = ["text", "domain", "predicted", "confidence", "missed", "spurious", "misread"]

# How often each true label was taken for each other. None is no label.
Confusion = Counter[tuple[str | None, str | None]]


class Detail(NamedTuple):
    """A labelled entity's role or entry, and that of the same entity in the parse."""

    kind: str
    value: str
    true: str
    predicted: str | None
    is_right: bool


class Answer(NamedTuple):
    """A labelled text and its parse. A domain or slots count only if both have them."""

    text: str
    domain: str | None
    predicted: str | None
    confidence: float
    spans: frozenset[Span] | None
    found: Mapping[Span, float]  # With the confidence of each.
    details: Sequence[Detail] = ()

    @classmethod
    def of(cls, example: Example, parse: Mapping[str, Any]) -> "Answer":
        has_domain = example.domain and "domain" in parse
        has_slots = example.is_tagged and "entities" in parse
        entities = {
            Span(each["start"], each["end"], each["entity"]): each
            for each in (parse["entities"] if has_slots else ())
        }
        return cls(
            example.tokens.text,
            example.domain if has_domain else None,
            parse["domain"] if has_domain else None,
            parse["confidence"] if has_domain else np.nan,
            frozenset(example.labelled_spans()) if has_slots else None,
            {span: each.get("confidence", 0.0) for span, each in entities.items()},
            list(_details(example, entities)) if has_slots else (),
        )

    @property
    def has_right_domain(self) -> bool:
        return self.domain == self.predicted

    @property
    def is_right(self) -> bool:
        has_right_slots = (self.spans or set()) == set(self.found)
        has_right_details = all(detail.is_right for detail in self.details)
        return self.has_right_domain and has_right_slots and has_right_details


def _details(example: Example, entities: Mapping[Span, Mapping[str, Any]]) -> Iterator[Detail]:
    """A labelled entry may be given by its name, in any spelling, or by its id."""
    for span, role, entry in example.roles_and_entries:
        value, found = example.tokens.text[span.start : span.end], entities.get(span, {})
        if role:
            yield Detail("role", value, role, found.get("role"), role == found.get("role"))
        if entry:
            name = found.get("entry", found.get("value"))
            is_named = name is not None and joined_words(name) == joined_words(entry)
            yield Detail("entry", value, entry, name, is_named or entry == found.get("id"))


def detail_scores(answers: Iterable[Answer]) -> Iterator[tuple[str, float]]:
    """The share of labelled roles, and of entries, that are right. A missed entity's are wrong."""
    details = [detail for answer in answers for detail in answer.details]
    for kind in ("role", "entry"):
        if outcomes := [detail.is_right for detail in details if detail.kind == kind]:
            yield f"{kind}_accuracy", fmean(outcomes)


def domain_confusion(answers: Iterable[Answer]) -> Confusion:
    return Counter((each.domain, each.predicted) for each in answers if each.domain)


def slot_confusion(answers: Iterable[Answer]) -> Confusion:
    """Values are paired by both their ends. One with no partner is paired with None."""
    confusion = Confusion()
    for answer in answers:
        true, found = (
            {(span.start, span.end): span.name for span in spans}
            for spans in (answer.spans or (), answer.found)
        )
        confusion.update((true.get(place), found.get(place)) for place in true | found)
    return confusion


def confusion_table(confusion: Confusion) -> pd.DataFrame:
    rows = sorted(confusion.items(), key=lambda cell: (-cell[1], str(cell[0])))
    return pd.DataFrame(
        [(*labels, count) for labels, count in rows], columns=["true", "predicted", "count"]
    )


def scores_of(confusion: Confusion, column: str) -> pd.DataFrame:
    """Precision, recall and F1 of all labels together, and then of each."""
    cells = confusion_table(confusion)
    right = cells[cells["true"] == cells["predicted"]]
    sides = {"count": (cells, "true"), "predicted": (cells, "predicted"), "right": (right, "true")}
    counts = pd.DataFrame(
        {name: rows.groupby(side)["count"].sum() for name, (rows, side) in sides.items()}
    )
    counts = counts.fillna(0).sort_index()
    counts = pd.concat([counts.sum().to_frame("(all)").T, counts]).astype(int)
    scores = counts[["count"]].assign(
        precision=counts["right"] / counts["predicted"],
        recall=counts["right"] / counts["count"],
        f1=2 * counts["right"] / (counts["predicted"] + counts["count"]),
    )
    return scores.rename_axis(column).reset_index()


def fallback_threshold(answers: Sequence[Answer]) -> float:
    """The confidence threshold that maximises wrong answers stopped less right ones stopped."""
    confidences, is_right = _outcomes(answers)
    levels, places = np.unique(confidences, return_inverse=True)
    gains = np.cumsum(np.bincount(places, np.where(is_right, -1, 1)))
    stopped = int(np.append(0, gains).argmax())
    # Halfway between the last level that is stopped and the first that is not.
    return float(np.append(levels, 1)[stopped - 1 : stopped + 1].mean()) if stopped else 0.0


def fallback_table(answers: Sequence[Answer], thresholds: Iterable[float]) -> pd.DataFrame:
    """At each threshold: the share that is answered, how right those are, and errors stopped."""
    confidences, is_right = _outcomes(answers)
    rows = []
    for threshold in sorted(set(thresholds)):
        is_answered = pd.Series(confidences >= threshold)
        accuracy = pd.Series(is_right)[is_answered].mean()
        share = is_answered.sum() / sum(bool(each.domain) for each in answers)
        rows.append((threshold, share, accuracy, 1 - is_answered[~is_right].mean()))
    return pd.DataFrame(rows, columns=["threshold", "answered", "accuracy", "errors_stopped"])


def errors_of(answers: Iterable[Answer]) -> pd.DataFrame:
    """The texts that are not wholly right: wrong domains first, and the surest first."""

    def severity(answer: Answer) -> tuple[bool, float]:
        if not answer.has_right_domain:
            return True, answer.confidence
        spurious = answer.found.keys() - (answer.spans or ())
        return False, max(map(answer.found.__getitem__, spurious), default=0)

    rows = []
    for each in sorted((each for each in answers if not each.is_right), key=severity, reverse=True):
        true, found = set(each.spans or ()), set(each.found)
        values = [
            [f"{name}: {each.text[start:end]}" for start, end, name in sorted(spans)]
            for spans in (true - found, found - true)
        ]
        misread = [
            f"{value}: {kind} {predicted or '(none)'}, not {label}"
            for kind, value, label, predicted, is_right in each.details
            if not is_right
        ]
        rows.append((*each[:4], *values, misread))
    return pd.DataFrame(rows, columns=ERROR_COLUMNS)


def _outcomes(answers: Sequence[Answer]) -> tuple[Any, Any]:
    """Of the texts that got a domain. The others fall back at any threshold."""
    given = [each for each in answers if each.predicted]
    return (
        np.array([each.confidence for each in given]),
        np.array([each.has_right_domain for each in given], np.bool_),
    )
