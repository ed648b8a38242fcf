"""Export aliases and mined rewrites as a synonyms file for Solr, OpenSearch and Elasticsearch."""

import re
from collections import Counter
from itertools import combinations

from clicklex.errors import ClicklexError
from clicklex.exports.fitting import ALWAYS_REFUSED
from clicklex.exports.result import Export, LeftOut, check_options, nothing_left
from clicklex.exports.target import as_lines
from clicklex.warehouse.database import Database, connected
from clicklex.warehouse.tables import input_files

PAIRS = """
    select
        nl_query,
        keyword_query,
        case
            when not is_shareable then 'with a query under min_shared_clicks'
            when similarity < $cut then 'less similar than ' || $cut
        end as reason,
        round(similarity, 6) as score
    from query_pairs
"""
# Spoken forms are many, so only those that occur in the log are written.
ALIASES = """
    select
        lower(alias),
        lower(phrase),
        case
            when not bool_or(is_shareable) then 'with a query under min_shared_clicks'
            when max(confidence) < $cut then 'less similar than ' || $cut
        end as reason,
        round(max(confidence), 6) as score
    from phrase_aliases inner join phrase_weights using (list_name, phrase)
    where is_kept and lower(alias) <> lower(phrase) and (kind <> 'form' or clicks > 0)
    group by 1, 2
"""
# Swapping the words on either side of one of these changes the meaning.
DIRECTIONS = frozenset({"to", "into", "from", "than", "before", "after", "per", "without", "not"})
ARTICLES = frozenset({"a", "an", "the"})
SYNTAX = re.compile(r"[\\,#]|=(?=>)")
NOTE = "Use it in a synonym_graph filter at search time, ahead of any stop filter."


@connected
def export_rewrites(
    warehouse: Database, *, min_weight: float | None = None, limit: int | None = None
) -> Export:
    """A one-way rule for each alias and each row of query_pairs, the most confident first."""
    check_options(min_weight, limit)
    execute, cut = warehouse.connection.execute, {"cut": min_weight or 0}
    rows = [
        (-score, query, rewrite, reason or _swapped(query, rewrite))
        for query, rewrite, reason, score in execute(PAIRS, cut).fetchall()
    ] + [
        (-score, alias, phrase, reason or _unsafe(f"{alias} {phrase}"))
        for alias, phrase, reason, score in execute(ALIASES, cut).fetchall()
    ]
    if not rows:
        raise ClicklexError("No rewrites or aliases were mined from this log.")

    kept = sorted(row[:3] for row in rows if row[3] is None)
    pairs = [(query, rewrite) for _, query, rewrite in kept]
    # Give no examples, since the queries themselves may be private.
    reasons = Counter(reason for *_, reason in rows if reason)
    left_out = [LeftOut(reason, total) for reason, total in sorted(reasons.items())]
    if limit and len(pairs) > limit:
        left_out.append(LeftOut(f"past the limit of {limit:,} rules", len(pairs) - limit))
        pairs = pairs[:limit]
    if not pairs:
        raise nothing_left("the rewrites", left_out)
    content = as_lines(synonym_rule(*pair) for pair in pairs)
    return Export(content, len(pairs), left_out, [NOTE], input_files(warehouse))


def _swapped(query: str, rewrite: str) -> str | None:
    return "whose order of words may change the meaning" if swaps_roles(query, rewrite) else None


def _unsafe(text: str) -> str | None:
    return next((cause for cause, each in ALWAYS_REFUSED.items() if re.search(each, text)), None)


def swaps_roles(query: str, rewrite: str) -> bool:
    """Whether two words change places around a word of direction, or around the same word.

    "string to double" is not "double to string", but "who directed heat" is "heat director".
    """
    before, after = (
        [word.removesuffix("s") for word in text.split() if word not in ARTICLES]
        for text in (query, rewrite)
    )
    shared = [word for word in before if word in after and word not in DIRECTIONS]
    for first, second in combinations(dict.fromkeys(shared), 2):
        if after.index(second) < after.index(first):
            between = set(before[before.index(first) + 1 : before.index(second)])
            between_after = set(after[after.index(second) + 1 : after.index(first)])
            if between & between_after or DIRECTIONS & (between | between_after):
                return True
    return False


def synonym_rule(query: str, rewrite: str) -> str:
    """The right side replaces the left, so it repeats the query to keep it."""
    query, rewrite = (SYNTAX.sub(r"\\\g<0>", text) for text in (query, rewrite))
    return f"{query} => {query}, {rewrite}"
