"""The file of Solr's FileDictionaryFactory, which has no header, comments or escapes."""

from collections.abc import Sequence

from clicklex.exports.target import Entry, Target, as_lines, whole_weight


def write(name: str, entries: Sequence[Entry]) -> bytes:
    return as_lines(f"{phrase}\t{whole_weight(weight)}" for phrase, weight, _ in entries)


DICTIONARY = Target(write, ignores_case=True)
