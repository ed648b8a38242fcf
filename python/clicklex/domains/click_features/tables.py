"""Read what the click features need from the warehouse."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clicklex.domains.click_features.features import ClickFeatures
from clicklex.domains.click_features.logged_queries import (
    LONGEST_QUERY,
    SITES_PER_QUERY,
    STEPS,
    LoggedQueries,
    fingerprints_of,
)
from clicklex.domains.click_features.stock_words import StockWords
from clicklex.domains.click_features.syntax import DependencyParser
from clicklex.text.words import split_words
from clicklex.warehouse.database import Database

MAX_QUERIES = 2_000_000
ROWS_AT_ONCE = 100_000

# Ties in clicks, which are most of a log without counts, go to the shorter query.
LIKELIEST_SITES = """
    with kept as (
        select query from queries
        where is_shareable and len(string_split(query, ' ')) <= $longest
        order by clicks desc, length(query), query
        limit $limit
    )
    select
        query,
        coalesce(site_rank, 1) - 1 as site,
        coalesce(probability, 0) as probability,
        row_number() over (partition by query order by probability desc, site_rank) - 1 as place
    from kept
    left join query_site_probabilities using (query)
    qualify place < $places
"""


def load_click_features(
    warehouse: Database, parser: DependencyParser | None = None
) -> ClickFeatures | None:
    """The features of the original and transformed utterance, if any query may be shared."""
    has_sites = warehouse.records("from query_site_probabilities limit 1")
    if not (has_sites and (log := load_logged_queries(warehouse))):
        return None
    salient = warehouse.records("select phrase from salient_phrases")
    function = warehouse.records("select phrase from stock_phrases where kind != 'salient'")
    stock_words = StockWords(*([row["phrase"] for row in rows] for rows in (salient, function)))
    return ClickFeatures(log, stock_words, parser)


def load_logged_queries(warehouse: Database, limit: int = MAX_QUERIES) -> LoggedQueries | None:
    """The most clicked of the shareable queries, if there are any."""
    parameters = {"longest": LONGEST_QUERY, "limit": limit, "places": SITES_PER_QUERY}
    table = warehouse.connection.sql(LIKELIEST_SITES, params=parameters).to_arrow_table()
    # In scripts without spaces each letter is a word, so SQL's count of words can be too low.
    unspaced = pc.unique(table["query"].filter(pc.invert(pc.string_is_ascii(table["query"]))))
    too_long = [query for query in unspaced.to_pylist() if len(split_words(query)) > LONGEST_QUERY]
    table = table.filter(pc.invert(pc.is_in(table["query"], pa.array(too_long, pa.string()))))
    if not table.num_rows:
        return None
    queries = table["query"].combine_chunks().dictionary_encode()
    fingerprints = np.concatenate(
        [
            fingerprints_of(
                list(map(split_words, queries.dictionary.slice(start, ROWS_AT_ONCE).to_pylist()))
            )
            for start in range(0, len(queries.dictionary), ROWS_AT_ONCE)
        ]
    )
    fingerprints, rows = np.unique(fingerprints, return_inverse=True)
    cells = rows[queries.indices.to_numpy()], table["place"].to_numpy()
    sites = np.zeros((len(fingerprints), SITES_PER_QUERY), np.uint16)
    steps = np.zeros_like(sites, np.uint8)
    sites[cells] = table["site"].to_numpy()
    steps[cells] = np.rint(table["probability"].to_numpy() * STEPS)
    return LoggedQueries(fingerprints, sites, steps)
