"""Explain one phrase's weight."""

from clicklex.errors import ClicklexError
from clicklex.report.explanation import define_explanations
from clicklex.warehouse.database import Database, Record

MOST_SITES = 12
SUGGESTION = """
    select list_name, phrase, phrase as normalized, weight, 'suggestion' as source
    from list_suggestions where list_name = $name and phrase = normalize($typed)
"""
ALIAS = """
    select
        phrase_aliases.* exclude (list_name, is_shareable),
        rule, spelling_log_odds, title_log_odds, click_log_odds
    from phrase_aliases
    left join mined_aliases
        on mined_aliases.list_name = $name and mined_aliases.alias = phrase_aliases.alias
            and mined_aliases.kind = phrase_aliases.kind
    where phrase_aliases.list_name = $name and is_shareable
        and normalize(phrase_aliases.alias) = normalize($typed)
        and not exists (
            from phrase_weights where list_name = $name and normalized = normalize($typed)
        )
    order by phrase limit 1
"""


def explain(warehouse: Database, list_name: str, phrase: str, limit: int = MOST_SITES) -> Record:
    """An entry's row of phrase_weights, or a suggestion, and the evidence for its `own_weight`."""
    list_name = warehouse.list_named(list_name)
    suggested = warehouse.records(SUGGESTION, name=list_name, typed=phrase)
    entry = suggested[0] if suggested else find_entry(warehouse, list_name, phrase)
    alias = next(iter(warehouse.records(ALIAS, name=list_name, typed=phrase)), None)
    evidence = _evidence(warehouse, entry, limit)
    return {**evidence, "own_weight": evidence["weight"], **entry, "alias": alias}


def find_entry(warehouse: Database, list_name: str, typed: str) -> Record:
    """The row of phrase_weights that a user means by a phrase, or by a form or alias of it."""
    entries = warehouse.records(
        """
        select * from phrase_weights
        where list_name = $name and (
            phrase = $typed or normalized = nullif(normalize($typed), '') or normalized in (
                select normalized from phrase_forms
                where list_name = $name and form = normalize($typed)
            ) or phrase in (
                select phrase from phrase_aliases
                where list_name = $name and is_shareable and normalize(alias) = normalize($typed)
            )
        )
        order by phrase != $typed, normalized != normalize($typed), phrase limit 1
        """,
        name=list_name,
        typed=typed,
    )
    if entries:
        return entries[0]
    similar = warehouse.records(
        """
        select phrase, jaro_winkler_similarity(normalized, normalize($typed)) as similarity
        from phrase_scores where list_name = $name and similarity > 0.85
        order by similarity desc, phrase limit 3
        """,
        name=list_name,
        typed=typed,
    )
    guesses = f" Did you mean {' or '.join(repr(row['phrase']) for row in similar)}?"
    raise ClicklexError(f"{typed!r} is not on the list {list_name}.{guesses if similar else ''}")


def _evidence(warehouse: Database, entry: Record, limit: int) -> Record:
    warehouse.records(
        """
        create or replace temporary table entry as
        select $name as list_name, $phrase as phrase, $normalized as normalized
        """,
        name=entry["list_name"],
        phrase=entry["phrase"],
        normalized=entry["normalized"],
    )
    define_explanations(warehouse, "entry", limit)
    [explanation] = warehouse.records("select explanations.*, reason from explanations, reasons")
    return explanation
