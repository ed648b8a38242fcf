"""Put names among random words, for a log whose queries are nearly all bare names.

Such a log has no word outside a name, so its tagger would take a whole sentence for one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random

from clicklex.evaluation.examples import Example
from clicklex.text.frequencies import zipf_frequencies
from clicklex.text.spans import Slot
from clicklex.text.tokens import tokenize

# A slot gets no sentences if this share of its queries has a word outside the names.
ENOUGH_CONTEXT = 0.3
FEWEST_SENTENCES, MOST_SENTENCES = 300, 3000
MOST_WORDS_ON_A_SIDE = 5
# Words spelled backwards stand for typos and for other languages.
SHARE_BACKWARDS = 0.2
SHARE_WITH_NO_NAME = 0.25


def filler_sentences(
    queries: Sequence[Example], names: Sequence[Example], draw: Random
) -> Iterator[Example]:
    """Sentences around the bare `queries` and the listed `names` of each slot that needs them."""
    has_context, bare = defaultdict(list), defaultdict(list)
    for query in queries:
        words_in_slots = sum(slot.end - slot.start for slot in query.slots)
        for slot in query.slots:
            has_context[slot.name].append(words_in_slots < len(query.tokens.words))
    for example in (*queries, *names):
        for start, end, name in example.slots:
            bare[name].append(example.tokens.words[start:end])

    zipfs = {word: zipf for word, zipf in zipf_frequencies("en").items() if word.isalnum()}
    vocabulary, totals = list(zipfs), list(accumulate(10**zipf for zipf in zipfs.values()))

    def filler() -> list[str]:
        count = draw.randint(0, MOST_WORDS_ON_A_SIDE)
        words = draw.choices(vocabulary, cum_weights=totals, k=count)
        return [word[::-1] if draw.random() < SHARE_BACKWARDS else word for word in words]

    for slot_name, flags in has_context.items():
        lack = 1 - sum(flags) / len(flags) / ENOUGH_CONTEXT
        most = min(max(len(bare[slot_name]), FEWEST_SENTENCES), MOST_SENTENCES)
        for _ in range(round(lack * most)):
            value = draw.choice(bare[slot_name]) if draw.random() >= SHARE_WITH_NO_NAME else []
            words = [*(before := filler()), *value, *filler()]
            slots = (Slot(len(before), len(before) + len(value), slot_name),) if value else ()
            if words and (tokens := tokenize(" ".join(words))).words == words:
                yield Example(tokens, slots=slots)
