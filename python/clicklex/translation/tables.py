"""What the translator reads from the warehouse. All of it may leave the warehouse."""

from typing import NamedTuple

import pyarrow as pa

from clicklex.text.frequencies import zipf_frequencies
from clicklex.text.word_table import WordTable
from clicklex.translation.corpus import LONGEST_SOURCE, LONGEST_TARGET
from clicklex.translation.spelling import LETTER_APART
from clicklex.warehouse.database import Database, Record

MOST_LOG_QUERIES = 200_000
# A log in another language has a few English requests too.
FEW_REQUESTS = 20
LIMITS = {"longest_source": LONGEST_SOURCE, "longest_target": LONGEST_TARGET}
LETTERS = {"letter": LETTER_APART.pattern}


def _apart(column: str) -> str:
    """`letters_apart`, in SQL."""
    spaced = rf"regexp_replace({column}, $letter, ' \1 ', 'g')"
    return f"trim(replace({spaced}, '  ', ' ')) as {column}"


SPACED_PAIRS = f"select {_apart('utterance')}, {_apart('query')}, origin from translation_pairs"

PAIRS = f"""
    with pairs as ({SPACED_PAIRS}),
    tuning_pairs as (select utterance from pairs where origin = 'tuning')
    select utterance, query from pairs
    where
        (origin = 'tuning') = $is_for_tuning
        and (origin = 'tuning' or utterance not in (select utterance from tuning_pairs))
        and len(string_split(utterance, ' ')) <= $longest_source
        and len(string_split(query, ' ')) <= $longest_target
    order by utterance, query
"""

# Natural-language queries are left out, since they are just what a translation should not be.
LOG_QUERIES = f"""
    select {_apart("query")}, row_number() over (order by clicks desc, logged.query) as rank
    from (
        select query, clicks from queries
        anti join natural_language_queries using (query)
        where is_shareable and query != ''
        order by clicks desc, query
        limit $limit
    ) as logged
"""

OVERLONG_PAIRS = f"""
    select count(*) as pairs from ({SPACED_PAIRS})
    where
        len(string_split(utterance, ' ')) > $longest_source
        or len(string_split(query, ' ')) > $longest_target
"""

MINING_COUNTS = """
    select
        (select count(*) from natural_language_queries) as wordy,
        (select language from settings) as language,
        (select count(kl_divergence) from salient_phrases) as learned,
        count(*) as mined,
        count(*) filter (not is_shareable) as held_back
    from query_pairs
"""


class Material(NamedTuple):
    """All that a translator is trained from."""

    pairs: pa.Table  # `utterance, query`
    tuning_pairs: pa.Table
    log_queries: pa.Table  # `query, rank`
    frequencies: WordTable


def load_material(warehouse: Database) -> Material:
    def table(sql: str, **parameters: object) -> pa.Table:
        return warehouse.connection.sql(sql, params=parameters).to_arrow_table()

    [settings] = warehouse.records("select language from settings")
    return Material(
        table(PAIRS, is_for_tuning=False, **LIMITS, **LETTERS),
        table(PAIRS, is_for_tuning=True, **LIMITS, **LETTERS),
        table(LOG_QUERIES, limit=MOST_LOG_QUERIES, **LETTERS),
        frequency_table(settings["language"]),
    )


def frequency_table(language: str) -> WordTable:
    """Each word's Zipf frequency, in tenths."""
    zipfs = zipf_frequencies(language)
    return WordTable.of(zipfs, [int(10 * zipf + 0.5) for zipf in zipfs.values()])


def notes_on_pairs(warehouse: Database) -> list[str]:
    """What a user should know about pairs that `load_material` leaves out."""
    count = warehouse.records(OVERLONG_PAIRS, **LIMITS, **LETTERS)[0]["pairs"]
    cause = f"over {LONGEST_SOURCE} words in the utterance, or {LONGEST_TARGET} in the query"
    return [f"Pairs left out for having {cause}: {count:,}."] if count else []


def how_to_get_pairs(warehouse: Database) -> str:
    """What mining found, and what would make it find more."""
    [counts] = warehouse.records(MINING_COUNTS)
    remedies = ["a larger log", "pairs of your own (`clicklex build --pairs FILE`)"]
    found = f"The log has {counts['wordy']:,} natural-language queries"
    if counts["wordy"]:
        found += f", and {counts['mined']:,} share their clicks with a keyword query"
    language = []
    if counts["language"] != "en" or counts["wordy"] < FEW_REQUESTS:
        language = [_note_on_language(counts)]
        remedies += ["labelled utterances of several domains, in the log's language"]
    if counts["mined"] < counts["wordy"]:
        remedies += ["`--set walk=exact`", "a lower `min_similarity`"]
    if counts["held_back"]:
        found += f". Of those, `min_shared_clicks` holds back {counts['held_back']:,}"
    lines = [
        f"{found}.",
        *language,
        *notes_on_pairs(warehouse),
        f"What would help: {', '.join(remedies)}.",
    ]
    return "\n".join(lines)


def _note_on_language(counts: Record) -> str:
    """`language` is English unless it was set, so that says little of the log."""
    cause = "Mining knows a request by English words such as 'how' and 'show me'"
    if counts["learned"]:
        cause += f" or by {counts['learned']:,} phrases from the labelled utterances"
    if counts["language"] != "en":
        return f"{cause}, and the log's language is {counts['language']}."
    return f"{cause}, so it finds few or none if the log is in another language."
