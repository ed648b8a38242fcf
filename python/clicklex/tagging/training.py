"""Train a slot tagger of any kind."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from clicklex.errors import ClicklexError, NothingToLearnError
from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.tagging.batch import Batch
from clicklex.tagging.crf import Crf
from clicklex.tagging.details import Details
from clicklex.tagging.edges import Edges
from clicklex.tagging.extractor import Extractor
from clicklex.tagging.kinds import DEFAULT_KIND, KINDS
from clicklex.tagging.semi_crf_training import train_semi_crf
from clicklex.tagging.substitution import substituted
from clicklex.tagging.tagger import Tagger
from clicklex.text.encoder import TextEncoder

MOST_REPEATS = 30


def tagged_examples(examples: Iterable[Example]) -> list[Example]:
    """The examples that a tagger can learn from, or be tested on."""
    return [example for example in examples if example.is_tagged and example.tokens.words]


def slot_names_of(examples: Iterable[Example]) -> tuple[str, ...]:
    """The slots to learn. There must be one."""
    if names := {slot.name for example in examples for slot in example.spans or example.slots}:
        return tuple(sorted(names))
    raise NothingToLearnError(
        "No training utterance has a slot marked. Add some with `clicklex build --utterances`."
    )


def train_tagger(
    examples: Sequence[Example],
    lexicon: Lexicon,
    kind: str = DEFAULT_KIND,
    encoder: TextEncoder | None = None,
    from_clicks: Sequence[Example] = (),
) -> Tagger:
    """Train one of KINDS. The same examples and lists give the same tagger.

    A semi-CRF repeats the labelled examples, so that they weigh as much as those `from_clicks`.
    """
    if kind not in KINDS:
        raise ClicklexError(f"There is no tagger {kind!r}. The kinds are: {', '.join(KINDS)}.")
    is_semi_markov, is_rich = KINDS[kind]
    if encoder and not is_semi_markov:
        raise ClicklexError(f"The encoder works with a semi-CRF, not with {kind}.")
    labelled = tagged_examples(examples)
    examples = [*labelled, *from_clicks]
    repeats = np.ones(len(examples), np.int64)
    repeats[: len(labelled)] += min(len(from_clicks) // max(len(labelled), 1), MOST_REPEATS)
    slot_names = slot_names_of(examples)

    lists = lexicon.lists_of_slots(slot_names)
    copies = substituted(examples, lexicon, lists) if is_rich else []
    repeats = np.pad(repeats, (0, len(copies)), constant_values=1)
    with_copies = [*examples, *copies]
    texts = [example.tokens for example in with_copies]
    batch = Batch([text.words for text in texts])
    truth = batch.cuts([example.slots for example in with_copies], slot_names)
    domains = [example.domain for example in with_copies]
    extractor, evidence = Extractor.fit(texts, batch, truth, lists, domains, lexicon, is_rich)
    if is_rich:
        lengths = sorted(
            (end - start, name) for each in examples for start, end, name in each.slots
        )
        extractor = replace(extractor, longest_values={name: length for length, name in lengths})
    model = (
        train_semi_crf(evidence, truth, len(slot_names) + 1, encoder, repeats)
        if is_semi_markov
        else Crf.train(evidence, truth)
    )
    return Tagger(extractor, model, Edges.learn(examples), Details.learn(examples, lists))
