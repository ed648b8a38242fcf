"""Cache slow work on texts, which training would otherwise repeat in every fold."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from clicklex.text.tokens import Texts

Result = TypeVar("Result")


def once_per_text(compute: Callable[[Texts], Iterable[Result]]) -> Callable[[Texts], list[Result]]:
    """A function of a batch that computes only the texts that are new to it. It never evicts."""
    results: dict[tuple[str, ...], Result] = {}

    def recall(texts: Texts) -> list[Result]:
        keys = list(map(tuple, texts))
        if new := [key for key in dict.fromkeys(keys) if key not in results]:
            results.update(zip(new, compute(new), strict=True))
        return [results[key] for key in keys]

    return recall
