"""Divide examples into training and test sets, so that no test label reaches training."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clicklex.errors import ClicklexError
from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.lexicon.tables import load_lexicon
from clicklex.warehouse.database import Database


class Split(NamedTuple):
    """What to train on, what to test on, and list weights fitted without the test labels."""

    train: list[Example]
    test: list[Example]
    lexicon: Lexicon

    def compared_lexicons(self) -> dict[str, Lexicon]:
        """The rows of the paper's tables. With no lists there is only the first."""
        lexicons = {"no list": Lexicon.empty()}
        if self.lexicon.list_names:
            lexicons |= {"unweighted": self.lexicon.unweighted(), "weighted": self.lexicon}
        return lexicons


def assign_folds(examples: Sequence[Example], fold_count: int) -> list[int]:
    """Each example's fold. Texts that normalise alike share one, whatever order they come in."""
    texts = [example.tokens.normalized for example in examples]
    shuffled = sorted(set(texts), key=lambda text: hashlib.sha256(text.encode()).digest())
    if len(shuffled) < fold_count:
        raise ClicklexError(
            f"{fold_count} folds need {fold_count} different labelled utterances, "
            f"and there are {len(shuffled)}."
        )
    folds = {text: position % fold_count for position, text in enumerate(shuffled)}
    return [folds[text] for text in texts]


def hold_out(
    examples: Sequence[Example], fold_count: int, fold: int = 0
) -> tuple[list[Example], list[Example]]:
    """The examples outside one fold, and those in it."""
    placed = list(zip(examples, assign_folds(examples, fold_count), strict=True))
    return (
        [example for example, its_fold in placed if its_fold != fold],
        [example for example, its_fold in placed if its_fold == fold],
    )


def splits(
    warehouse: Database,
    examples: Sequence[Example],
    test: Sequence[Example] | None = None,
    fold_count: int = 5,
) -> Iterator[Split]:
    """One split if there is a test set, and otherwise one for each fold of `examples`."""
    if test is not None:
        yield Split(list(examples), list(test), load_lexicon(warehouse))
        return
    for fold in range(fold_count):
        train, held_out = hold_out(examples, fold_count, fold)
        # By text, since the combiner may learn from a duplicate that is not among `examples`.
        ids = warehouse.records(
            "select utterance_id from utterances where normalized in"
            " (select normalized from utterances where text in (select unnest($texts)))",
            texts=[example.tokens.text for example in held_out],
        )
        yield Split(train, held_out, load_lexicon(warehouse, [row["utterance_id"] for row in ids]))
