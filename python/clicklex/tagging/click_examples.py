"""Training examples that nobody labelled: the log's queries, pieces of titles, and listed names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.tagging.domain_hint import OF_THE_LOG
from clicklex.tagging.filler_sentences import filler_sentences
from clicklex.tagging.substitution import with_value
from clicklex.tagging.tagger import Tagger
from clicklex.text.spans import Slot
from clicklex.text.tokens import tokenize
from clicklex.warehouse.database import Database, connected

TEXTS = """
    select
        origin,
        text,
        list((first_word, mention, coalesce(group_name, list_name))) filter (mention is not null)
    from tagged_texts left join list_groups using (list_name)
    group by all
    order by all
"""
PIECES_OF_A_TITLE, LONGEST_PIECE = 2, 4


@connected
def load_click_examples(warehouse: Database, slots: Mapping[str, str]) -> dict[str, list[Example]]:
    """The examples of each origin. A list that is not in `slots` fills a slot of its own name."""
    texts = defaultdict(list)
    for origin, text, mentions in warehouse.connection.execute(TEXTS).fetchall():
        texts[origin].append(_example(text, mentions or (), slots))
    draw, queries = Random(0), texts["query"]
    return {
        "queries": queries,
        "typos": [typo for query in queries if (typo := _with_typo(query, draw))],
        "titles": [_piece(title, draw) for title in texts["title"] * PIECES_OF_A_TITLE],
        "names": list(_in_queries(texts["name"], queries, draw)),
        "sentences": list(filler_sentences(queries, texts["name"], draw)),
    }


def beside_labels(examples: Sequence[Example], tagger: Tagger, lexicon: Lexicon) -> list[Example]:
    """The examples as they join labelled ones, from which `tagger` was trained.

    Clicks say nothing of the slots that no list fills, so those are the tagger's guesses. With a
    domain of their own, the examples teach less about texts that are unlike them.
    """
    listed = {slot.name for example in examples for slot in example.slots}
    guesses = tagger.tag([example.tokens for example in examples], lexicon)
    completed = []
    for example, slots in zip(examples, guesses, strict=True):
        others = [
            slot
            for slot in slots
            if slot.name not in listed
            and not any(slot.start < own.end and own.start < slot.end for own in example.slots)
        ]
        completed.append(
            example._replace(domain=OF_THE_LOG, slots=tuple(sorted([*example.slots, *others])))
        )
    return completed


def _example(
    text: str, mentions: Iterable[tuple[int, str, str]], slots: Mapping[str, str]
) -> Example:
    """Of two mentions that overlap, the first stays, then the longer."""
    found: list[Slot] = []
    sized = [(first - 1, -len(tokenize(words).words), name) for first, words, name in mentions]
    for start, minus_length, name in sorted(sized):
        if not found or found[-1].end <= start:
            found.append(Slot(start, start - minus_length, slots.get(name, name)))
    return Example(tokenize(text), slots=tuple(found))


def _of_words(words: Sequence[str], slots: Iterable[Slot]) -> Example:
    return Example(tokenize(" ".join(words)), slots=tuple(slots))


def _piece(title: Example, draw: Random) -> Example:
    """As many words as a query has, with no name cut in two."""
    start = draw.randrange(len(title.tokens.words))
    end = start + draw.randint(1, LONGEST_PIECE)
    slots = [slot for slot in title.slots if slot.start < end and start < slot.end]
    if slots:
        start, end = min(start, slots[0].start), max(end, slots[-1].end)
    return _of_words(title.tokens.words[start:end], (_moved(slot, -start) for slot in slots))


def _in_queries(names: list[Example], queries: list[Example], draw: Random) -> Iterator[Example]:
    """Each name in the place of another, in a logged query."""
    frames = defaultdict(list)
    for query in queries:
        for number, slot in enumerate(query.slots):
            frames[slot.name].append((query, number))
    for name in names:
        if its_frames := frames.get(name.slots[0].name):
            yield with_value(*draw.choice(its_frames), name.tokens.text)


def _with_typo(query: Example, draw: Random) -> Example | None:
    """Without these, every word that a tagger has not seen looks like a name to it."""
    words = list(query.tokens.words)
    word = words[at := draw.randrange(len(words))]
    is_in_name = any(slot.start <= at < slot.end for slot in query.slots)
    if is_in_name or len(word) < 4 or not word.isalpha():
        return None
    letter = draw.randrange(1, len(word))
    before, after = word[:letter], word[letter + 1 :]
    swapped = before[:-1] + word[letter] + before[-1]
    words[at] = draw.choice([before, swapped, before + draw.choice(word)]) + after
    typo = _of_words(words, query.slots)
    return typo if typo.tokens.words == words else None


def _moved(slot: Slot, by: int) -> Slot:
    return Slot(slot.start + by, slot.end + by, slot.name)
