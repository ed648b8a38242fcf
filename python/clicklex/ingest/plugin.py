"""A dbt-duckdb plugin by which `dbt run` ingests first. The start hook calls its functions."""

import json
import os
import re
from contextlib import chdir
from pathlib import Path
from typing import Any

import yaml
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.events.logging import AdapterLogger
from duckdb import DuckDBPyConnection

from clicklex.errors import ClicklexError
from clicklex.ingest import database, memory
from clicklex.ingest import request as requests
from clicklex.ingest.raw import Raw, quoted
from clicklex.project import ALREADY_INGESTED


class Plugin(BasePlugin):
    """With the option `attached`, as in our own profile, that database is the warehouse."""

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self._attached = plugin_config.get("attached")

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        self._connection = conn
        if self._attached and self.creds:
            os.umask(database.OWNER_ONLY)  # For the write-ahead log and the spill files.
            database.create_file(Path((self.creds.attach or [])[0].path))
        conn.create_function("clicklex_names", lambda: json.dumps(requests.NAMES), [], "varchar")
        conn.create_function(
            "clicklex_ingest", self._ingest, ["varchar"], "varchar", side_effects=True
        )

    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        if self._attached:  # So that the models' SQL need not name the database.
            cursor.execute(f"use {quoted(self._attached)}")

    def _ingest(self, arguments: str) -> str:
        """Ingest, and return an error message for the user, or the empty string."""
        run = yaml.safe_load(arguments)
        with self._connection.cursor() as cursor:
            raw = Raw(cursor, run["database"], run["schema"])
            if os.environ.get(ALREADY_INGESTED):
                raw.use()
                memory.apply_limit(cursor, raw.recall("request", {}).get("memory_limit"))
                return ""
            from clicklex.ingest.load import ingest

            try:
                with chdir(run["folder"]):
                    report = AdapterLogger("clicklex").info
                    ingest(
                        raw,
                        _ours(run["vars"], raw, Path(run["project"])),
                        report,
                        run["full_refresh"],
                        raw.is_at_home,
                    )
            except ClicklexError as error:
                return str(error)
        return ""


def _ours(named: dict[str, Any], raw: Raw, project: Path) -> dict[str, Any]:
    """Any other var is the user's own, unless it is nearly one of ours and no model reads it."""
    if not raw.is_at_home:
        return named
    for name in named.keys() - set(requests.NAMES):
        if not (requests.near_miss(name) and not _is_read_in(project, name)):
            del named[name]
    return named


def _is_read_in(project: Path, name: str) -> bool:
    call = re.compile(rf"var\(\s*['\"]{re.escape(name)}['\"]")
    files = (path for folder in ("models", "macros") for path in project.glob(f"{folder}/**/*.*"))
    return any(call.search(path.read_text("utf-8", "replace")) for path in files)
