"""The other names of a list's entries, with their evidence. Private ones are never shown."""

from duckdb import DuckDBPyRelation

from clicklex.warehouse.database import Database
from clicklex.warehouse.explain import find_entry

ALIASES = """
    select phrase, alias, kind, confidence, clicks, query_count, agreement from phrase_aliases
    where list_name = $name and is_shareable and ($phrase is null or phrase = $phrase)
    order by kind = 'form', clicks desc, confidence desc, phrase, alias
    limit $limit
"""
PRIVATE = """
    select count(distinct alias) as total from phrase_aliases
    where list_name = $name and not is_shareable
"""


def aliases(
    warehouse: Database, list_name: str, typed: str | None, limit: int | None
) -> DuckDBPyRelation:
    """A list's aliases or those of one phrase, the most clicked first and spoken forms last."""
    list_name = warehouse.list_named(list_name)
    phrase = None if typed is None else find_entry(warehouse, list_name, typed)["phrase"]
    parameters = {"name": list_name, "phrase": phrase, "limit": limit}
    return warehouse.connection.sql(ALIASES, params=parameters)


def private_count(warehouse: Database, list_name: str) -> int:
    """How many of a list's aliases come only from private queries."""
    [row] = warehouse.records(PRIVATE, name=warehouse.list_named(list_name))
    return int(row["total"])
