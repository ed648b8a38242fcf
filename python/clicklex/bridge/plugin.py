"""The dbt-duckdb plugin of clicklex's own profile. A project that installs clicklex needs none."""

from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb import DuckDBPyConnection

import dbt_clicklex
from clicklex.bridge import calls, duckdb_sources


class Plugin(BasePlugin):
    """Shows the sources to every connection, as unit tests and `dbt docs` need them."""

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        dbt_clicklex.offer_to_macros()  # dbt has not found it in a checkout that is not installed.

    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        duckdb_sources.register(cursor, calls.opened_sources)
