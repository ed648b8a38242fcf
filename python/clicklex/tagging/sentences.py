"""Split long texts into sentences, since a tagger learns from texts of about one."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clicklex.lexicon.lexicon import Matches
from clicklex.text.tokens import Tokens, tokenize

# In a shorter text, "!" or "." is as likely to be part of a name.
MOST_WORDS_KEPT_WHOLE = 20
# After fewer than four letters, a full stop may end an abbreviation: "St. Louis".
SENTENCE_END = re.compile(r"(?:\w{4}\.|[!?])\s+|[。！？\n]\s*")


def sentence_starts(texts: Sequence[Tokens], matches: Matches) -> dict[int, set[int]]:
    """For each long text of several sentences, the offsets of all but the first.

    No listed name is split.
    """
    found = {}
    for number, text in enumerate(texts):
        if len(text.words) > MOST_WORDS_KEPT_WHOLE and SENTENCE_END.search(text.text):
            found[number] = {end.end() for end in SENTENCE_END.finditer(text.text)}
            starts, ends = text.offsets()
            for row in range(*matches.texts.searchsorted([number, number + 1])):
                first = matches.first_words[row]
                last = first + matches.word_counts[row] - 1
                found[number].difference_update(range(ends[first], starts[last] + 1))
    return found


def split(
    texts: Sequence[Tokens], starts: dict[int, set[int]]
) -> Iterator[tuple[int, int, Tokens]]:
    """Each sentence, after the number of its text and its offset there."""
    for number, text in enumerate(texts):
        if number not in starts:
            yield number, 0, text
            continue
        for start, end in pairwise(sorted({0, *starts[number], len(text.text)})):
            yield number, start, tokenize(text.text[start:end])
