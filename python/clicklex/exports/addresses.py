"""How to tell a web address that may hold a secret. Exports and the report leave these out."""

from clicklex.warehouse.connection import Warehouse

# In text as it was typed: credentials or a query string, with a scheme or without.
SECRET_IN_TEXT = r"://\S*(@|\?\S)|:\S+@\S+\.|\?\w+="
# A site's name is no prose, so less is enough: a category or an item's key may be part of a URL.
SECRET_IN_SITE = r"^[^/\s]+@|:\S*@|\?\S|&\S*=|%3[fF]"
# Some logs come without punctuation. There a secret looks like words, so any address is suspect.
ADDRESS_IN_WORDS = (
    r"(^| )(www \S+ \S|(https?|ftp)( \S+)* "
    r"(com|org|net|edu|gov|io|co|example|localhost|\d+ \d+ \d+ \d+)( |$))"
)

ADDRESS_QUERIES = """
    create or replace temporary table address_queries as
    select query from query_spellings
    where regexp_matches(spelling, $in_text) or contains(lower(spelling), '%3a%2f')
    union
    select query from (select unnest([nl_query, keyword_query]) as query from query_pairs)
    where regexp_matches(query, $in_words)
"""


def define_address_queries(warehouse: Warehouse) -> None:
    """Make the temporary table `address_queries`: those that no mined pair may leave with."""
    warehouse.records(ADDRESS_QUERIES, in_text=SECRET_IN_TEXT, in_words=ADDRESS_IN_WORDS)
