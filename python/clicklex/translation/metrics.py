"""How close a query is to the right one."""

from collections.abc import Hashable, Sequence
from itertools import pairwise

# Token F1 is blind to order. Tuned on it alone, the weights of reordering would be arbitrary.
ORDER_WEIGHT = 0.1


def token_f1(query: Sequence[Hashable], truth: Sequence[Hashable]) -> float:
    """The harmonic mean of precision and recall. A word counts as often as both have it."""
    unmatched = list(truth)
    for word in query:
        if word in unmatched:
            unmatched.remove(word)
    return 2 * (len(truth) - len(unmatched)) / (len(query) + len(truth))


def tuning_score(query: Sequence[str], truth: Sequence[str]) -> float:
    """What MERT maximises: mostly token F1, and a little of the same over neighbouring words."""
    neighbours = [list(pairwise(["", *words, ""])) for words in (query, truth)]
    return (1 - ORDER_WEIGHT) * token_f1(query, truth) + ORDER_WEIGHT * token_f1(*neighbours)
