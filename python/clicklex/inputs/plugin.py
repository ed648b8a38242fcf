"""The dbt-duckdb plugin, through which `dbt run` and `clicklex build` both read the inputs."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.events.functions import fire_event
from dbt_common.events.types import Note
from duckdb import DuckDBPyConnection

from clicklex.errors import ClicklexError
from clicklex.inputs import request as requests
from clicklex.inputs.memory import duckdb_limits, machine_limit
from clicklex.inputs.schemas import SCHEMAS
from clicklex.inputs.sources import Sources


class Plugin(BasePlugin):
    """Gives every connection the source tables, which are empty until the inputs are opened."""

    sources: Sources | None = None

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        self._machine_limit = machine_limit(conn)
        names = json.dumps([*requests.INPUTS, *requests.SETTINGS])
        conn.execute(f"create macro clicklex_var_names() as '{names}'")
        conn.create_function("clicklex_open_inputs", self.open_inputs, side_effects=True)
        conn.create_function("clicklex_has_unread_logs", self.has_unread_logs, side_effects=True)

    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        for name in SCHEMAS:
            cursor.register(name, _Stream(self, name))

    def open_inputs(self, remembered: str, stored_logs: str, named: str, project: str) -> str:
        """Take the warehouse's memory and this run's vars. Answer with `lines` or an `error`."""
        try:
            request = requests.updated(json.loads(remembered), json.loads(named))
            self.sources = Sources(request, Path(project), _report, json.loads(stored_logs))
        except ClicklexError as error:
            return json.dumps({"error": str(error)})
        limits = duckdb_limits(request.get("memory_limit"), self._machine_limit)
        return json.dumps({"lines": requests.describe(request), "limits": limits})

    def has_unread_logs(self, source: str) -> bool:
        """Whether a source of logs has another portion."""
        return bool(self.sources and self.sources.log_streams[source].has_more)


class _Stream:
    """A source as Arrow's stream protocol has it, so that DuckDB can scan it more than once."""

    def __init__(self, plugin: Plugin, name: str) -> None:
        self._plugin, self._name = plugin, name

    def __arrow_c_schema__(self) -> Any:
        return SCHEMAS[self._name].__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        reader = pa.RecordBatchReader.from_batches(SCHEMAS[self._name], self._batches())
        return reader.__arrow_c_stream__(requested_schema)

    def _batches(self) -> Iterator[pa.RecordBatch]:
        if self._plugin.sources:
            yield from self._plugin.sources.batches(self._name)


def _report(message: str) -> None:
    fire_event(Note(msg=message))
