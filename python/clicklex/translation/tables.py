"""What the translator reads from the warehouse. All of it may leave the warehouse."""

from typing import NamedTuple, Self

import pyarrow as pa
import pyarrow.compute as pc

from clicklex.text.frequencies import zipf_frequencies
from clicklex.text.word_table import WordTable
from clicklex.translation.corpus import LONGEST_SOURCE, LONGEST_TARGET
from clicklex.translation.spelling import letters_apart
from clicklex.warehouse.database import Database, Record

MOST_LOG_QUERIES = 200_000
# With fewer requests than this, the log may be in another language.
FEW_REQUESTS = 20

PAIRS = "select utterance, query, origin from translation_pairs order by utterance, query"

# Natural-language queries are left out, since they are just what a translation should not be.
LOG_QUERIES = """
    select query, row_number() over (order by clicks desc, query) as rank
    from (
        select query, clicks from queries
        anti join natural_language_queries using (query)
        where is_shareable and query != ''
        order by clicks desc, query
        limit $limit
    )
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


class TrainingData(NamedTuple):
    """All that a translator is trained from."""

    pairs: pa.Table  # `utterance, query`
    tuning_pairs: pa.Table
    log_queries: pa.Table  # `query, rank`
    frequencies: WordTable
    overlong_count: int = 0  # Of pairs that were left out.

    @classmethod
    def of_pairs(cls, pairs: pa.Table, frequencies: WordTable) -> Self:
        no_log = pa.schema({"query": pa.string(), "rank": pa.int64()}).empty_table()
        return cls(pairs, pairs[:0], no_log, frequencies)

    @property
    def notes(self) -> list[str]:
        cause = f"over {LONGEST_SOURCE} words in the utterance, or {LONGEST_TARGET} in the query"
        note = f"Pairs left out for having {cause}: {self.overlong_count:,}."
        return [note] if self.overlong_count else []


def load_training_data(warehouse: Database) -> TrainingData:
    sql = warehouse.connection.sql
    pairs = _with_letters_apart(sql(PAIRS).to_arrow_table(), "utterance", "query")
    log_queries = sql(LOG_QUERIES, params={"limit": MOST_LOG_QUERIES}).to_arrow_table()
    [settings] = warehouse.records("select language from settings")

    usable = pairs.filter(
        (pc.count_substring(pc.field("utterance"), " ") < LONGEST_SOURCE)
        & (pc.count_substring(pc.field("query"), " ") < LONGEST_TARGET)
    )
    tuning_pairs = usable.filter(pc.field("origin") == "tuning")
    is_for_tuning = pc.field("utterance").isin(tuning_pairs["utterance"].combine_chunks())
    return TrainingData(
        usable.filter(~is_for_tuning).drop_columns("origin"),
        tuning_pairs.drop_columns("origin"),
        _with_letters_apart(log_queries, "query"),
        frequency_table(settings["language"]),
        len(pairs) - len(usable),
    )


def _with_letters_apart(table: pa.Table, *names: str) -> pa.Table:
    for name in names:
        texts = table[name].combine_chunks()
        may_change = pc.invert(pc.string_is_ascii(texts))
        spaced = [" ".join(letters_apart(text)) for text in texts.filter(may_change).to_pylist()]
        texts = pc.replace_with_mask(texts, may_change, pa.array(spaced, texts.type))
        table = table.set_column(table.column_names.index(name), name, texts)
    return table


def frequency_table(language: str) -> WordTable:
    """Each word's Zipf frequency, in tenths."""
    zipfs = zipf_frequencies(language)
    return WordTable.of(zipfs, [int(10 * zipf + 0.5) for zipf in zipfs.values()])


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
    return "\n".join([f"{found}.", *language, f"What would help: {', '.join(remedies)}."])


def _note_on_language(counts: Record) -> str:
    """`language` is English unless it was set, so that says little of the log."""
    cause = "Mining knows a request by English words such as 'how' and 'show me'"
    if counts["learned"]:
        cause += f" or by {counts['learned']:,} phrases from the labelled utterances"
    if counts["language"] != "en":
        return f"{cause}, and the log's language is {counts['language']}."
    return f"{cause}, so it finds few or none if the log is in another language."
