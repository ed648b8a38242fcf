"""Read from a warehouse what the utterances say besides their slots: roles, synonyms, regexes."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

import regex

from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.lexicon.names import NO_NAMES, Names
from clicklex.resolution.synonyms import Synonyms
from clicklex.tagging.details import Details
from clicklex.tagging.roles import RoleModel, learn_roles
from clicklex.tagging.tagger import Tagger
from clicklex.text.patterns import Pattern
from clicklex.text.tokens import joined_words
from clicklex.warehouse.database import Database, connected

ROLES = """
    select utterance_id, list(coalesce(role, '') order by start_offset) from utterance_slots
    group by all
"""
# Of two values for the same words, the more frequent comes last, and so wins.
LABELLED_VALUES = """
    select slot, normalized, value from utterance_slots
    group by all
    order by count(*), slot, normalized, value
"""
RULES = "select name, text from stg_slot_rules where kind = ? order by file_id, line, text"


@connected
def with_annotations(
    warehouse: Database, tagger: Tagger, examples: Sequence[Example], lexicon: Lexicon
) -> tuple[Details, list[str]]:
    """A tagger's details with all three, and a note for each regex that it does not use."""
    lists = lexicon.ungrouped(tagger.extractor.lists_of_slots)
    patterns, notes = _patterns(warehouse, lists, examples)
    roles, synonyms = _roles(warehouse, examples), _synonyms(warehouse, lists, lexicon.names)
    return replace(tagger.details, roles=roles, synonyms=synonyms, patterns=patterns), notes


def _roles(warehouse: Database, examples: Sequence[Example]) -> dict[str, RoleModel]:
    roles = dict(warehouse.connection.execute(ROLES).fetchall())
    if not any(map(any, roles.values())):
        return {}
    return learn_roles(
        (each.tokens.text, each.spans, roles[each.utterance_id]) for each in examples if each.spans
    )


def _synonyms(
    warehouse: Database, lists_of_slots: Mapping[str, Sequence[str]], names: Names
) -> Synonyms:
    """A block of synonyms applies to the slots that have any of its names, or else to all."""
    synonyms: dict[str, dict[str, str]] = defaultdict(dict)
    known = {
        slot: {words for name in lists for words in names.get(name, NO_NAMES).names}
        for slot, lists in lists_of_slots.items()
    }
    for slot, text, value in warehouse.connection.execute(LABELLED_VALUES).fetchall():
        if slot in known and text:
            known[slot].update(map(joined_words, (text, value or text)))
            if value:
                synonyms[slot][joined_words(text)] = value
    blocks = defaultdict(list)
    for value, text in warehouse.connection.execute(RULES, ["synonym"]).fetchall():
        blocks[value].append(joined_words(text))
    for value, texts in blocks.items():
        slots = [
            slot for slot in known if not known[slot].isdisjoint([joined_words(value), *texts])
        ]
        for slot in slots or known:
            synonyms[slot].update(dict.fromkeys(filter(None, texts), value))
    return dict(synonyms)


def _patterns(
    warehouse: Database, slots: Container[str], examples: Sequence[Example]
) -> tuple[list[Pattern], list[str]]:
    texts = [(example.tokens.text, example.spans) for example in examples]
    patterns, notes = [], []
    for name, expression in warehouse.connection.execute(RULES, ["regex"]).fetchall():
        cause = "no slot has its name"
        if name in slots:
            try:
                pattern = Pattern(name, expression).measured(texts)
                cause = "most of its matches in the utterances are not labelled so"
                if pattern.confidence >= 0.5:
                    patterns.append(pattern)
                    continue
            except regex.error as error:
                cause = f"it is not valid ({error})"
        notes.append(f"The regex {name} finds no entities, since {cause}: {expression}")
    return patterns, notes
