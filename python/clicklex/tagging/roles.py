"""Tell a value's role, such as departure or destination, from the words around it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from clicklex.text.spans import Span
from clicklex.text.tokens import tokenize

# The characters on each side of a value that its role may depend on.
REACH = 100
ERROR_COST = 10


class RoleModel(NamedTuple):
    """One slot's logistic regression. `weights` has each feature's vote for each of `roles`."""

    roles: Sequence[str]  # An empty one stands for no role.
    weights: Mapping[str, Sequence[float]]

    def role_of(self, features: Iterable[str]) -> str:
        votes = [self.weights[feature] for feature in features if feature in self.weights]
        totals = list(map(sum, zip(*votes, strict=True)))
        return self.roles[totals.index(max(totals)) if totals else 0]


def role_features(text: str, spans: Sequence[Span]) -> Iterator[list[str]]:
    """For each value of a text, from left to right. The value's own words are not used."""
    seen: set[str] = set()
    for at, (start, end, name) in enumerate(spans):
        since = max(spans[at - 1].end if at else 0, start - REACH)
        until = min(spans[at + 1].start if at + 1 < len(spans) else len(text), end + REACH)
        before, after = (tokenize(each).words for each in (text[since:start], text[end:until]))
        around = tokenize(
            f"{text[max(start - REACH, 0) : since]} {text[until : end + REACH]}"
        ).words
        features = [
            f"repeats {name in seen}",
            f"last {before[-1:]}",
            f"last two {before[-2:]}",
            f"next {after[:1]}",
            *(f"near {word}" for word in before[-2:]),
            *(f"before {word}" for word in before),
            *(f"after {word}" for word in after),
            *(f"around {word}" for word in around),
        ]
        seen.add(name)
        yield ["bias", *dict.fromkeys(features)]


def learn_roles(
    texts: Iterable[tuple[str, Sequence[Span], Sequence[str]]],
) -> dict[str, RoleModel]:
    """A model for each slot that has roles, from texts with their values and the role of each."""
    by_slot = defaultdict(list)
    for text, spans, roles in texts:
        for span, features, role in zip(spans, role_features(text, spans), roles, strict=True):
            by_slot[span.name].append((features, role))
    return {
        slot: _fit(*zip(*rows, strict=True))
        for slot, rows in sorted(by_slot.items())
        if any(role for _, role in rows)
    }


def _fit(features: Sequence[list[str]], roles: Sequence[str]) -> RoleModel:
    # Here, so that prediction never waits for it.
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    if len(set(roles)) == 1:
        return RoleModel(roles[:1], {})
    counter = CountVectorizer(analyzer=list)
    regression = LogisticRegression(C=ERROR_COST, fit_intercept=False, max_iter=1000)
    votes = regression.fit(counter.fit_transform(features), roles).coef_.T.round(3).tolist()
    # With two roles there is one column: the second's lead over the first.
    padding = [0.0] * (len(regression.classes_) - len(votes[0]))
    names = counter.get_feature_names_out().tolist()
    weights = {name: padding + its_votes for name, its_votes in zip(names, votes, strict=True)}
    return RoleModel(regression.classes_.tolist(), weights)
