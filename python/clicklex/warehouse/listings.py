"""The rows that `show` and `suggest` print. As relations, the commands need no pandas."""

from duckdb import DuckDBPyRelation

from clicklex.warehouse.database import Database

WEIGHTS = """
    select
        row_number() over (partition by list_name order by used.weight desc, clicks desc, phrase)
            as rank,
        used.*, clicks, status, diff_ratio
    from phrase_weights as used left join phrase_scores using (list_name, phrase)
    where $name is null or list_name = $name
    qualify $ends is null or rank <= $ends or rank > count(*) over (partition by list_name) - $ends
    order by list_name, rank
"""
SUGGESTIONS = """
    select phrase, weight, clicks, found_in from list_suggestions where list_name = $name
    order by priority desc, clicks desc, phrase limit $limit
"""


def weights(warehouse: Database, list_name: str | None, ends: int | None) -> DuckDBPyRelation:
    """One list's phrases or every list's, best first. `ends` keeps so many at either end."""
    name = None if list_name is None else warehouse.list_named(list_name)
    return warehouse.connection.sql(WEIGHTS, params={"name": name, "ends": ends})


def suggestions(warehouse: Database, list_name: str, limit: int | None) -> DuckDBPyRelation:
    """Names that behave like members of a list and are not on it, best first."""
    parameters = {"name": warehouse.list_named(list_name), "limit": limit}
    return warehouse.connection.sql(SUGGESTIONS, params=parameters)
