"""Build a warehouse: ingest the inputs, then run dbt on what they changed."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from clicklex.errors import ClicklexError, FileError
from clicklex.ingest.versions import code_version
from clicklex.project import FORMAT_VERSION, PROJECT_FOLDER
from clicklex.warehouse.database import DEFAULT_WAREHOUSE, connect
from clicklex.warehouse.dbt_runner import Dbt, Listener, Target, explained

if TYPE_CHECKING:
    from clicklex.ingest.raw import Raw

MOST_COPIED_ROWS = 5_000_000
PROJECT_FILES = ("dbt_project.yml", "macros/**/*", "models/**/*")


def build(
    db: Path | str = DEFAULT_WAREHOUSE,
    named: Mapping[str, Any] | None = None,
    on_step: Listener = lambda step: None,
    on_message: Listener = lambda message: None,
    full_refresh: bool = False,
    target: Target | None = None,
    copy_only: bool = False,
    most_copied_rows: int = MOST_COPIED_ROWS,
) -> None:
    """Bring every table up to date or, with `full_refresh`, read and build everything again.

    `named` holds inputs and settings, which replace the remembered ones, as `target` does the
    last one. With `copy_only`, Spark builds nothing, and the tables that it has are copied.
    """
    db = Path(db).absolute()
    # dbt takes seconds to start, which it does while the inputs are read.
    with Dbt(db, Target(), on_step, on_message) as dbt:
        with _opened(db) as raw:
            target = target or _last_target(raw)
            if copy_only and (named or target == Target()):
                raise ClicklexError("--copy-only takes a Spark --target, and no input or setting.")
            if not (copy_only and raw.exists()):
                _ingest(raw, named or {}, on_message, full_refresh, target)
            raw.use()
            project = code_version(PROJECT_FOLDER, *PROJECT_FILES)
            is_all_new = full_refresh or project != raw.recall("project")
            selection = ["--full-refresh"] if is_all_new else _selection(raw)
            raw.remember("target", target)
            if target != Target():
                raw.remember("project", None)  # The next build on DuckDB starts afresh.
            elif not selection:
                _record_build_without_dbt(raw)

        if target != Target():
            with Dbt(db, target, on_step, on_message) as spark:
                if not copy_only:
                    spark.run("upload", "raw")
                    spark.run("run")
                # The models' own SQL gives the copies their types and their comments.
                with Dbt(db, Target(), on_step, on_message, is_for_copy=True) as local:
                    local.run("run", "--empty", "--full-refresh", verb="Preparing")
                    local.run("run", "--select", "config.materialized:view", verb="Preparing")
                    local.finish()
                spark.run("copy", str(most_copied_rows))
        elif selection:
            dbt.run("run", *selection)
            dbt.finish()
            if is_all_new:
                with _opened(db) as raw:
                    raw.use()
                    raw.remember("project", project)


def ingest(
    db: Path | str = DEFAULT_WAREHOUSE,
    named: Mapping[str, Any] | None = None,
    on_message: Listener = lambda message: None,
    full_refresh: bool = False,
    target: Target | None = None,
    schema: str = "raw",
) -> None:
    """Load the inputs into `schema` and, if the target is Spark, on to there. dbt does the rest."""
    db, target = Path(db).absolute(), target or Target()
    with _opened(db, schema) as raw:
        _ingest(raw, named or {}, on_message, full_refresh, target)
    if target != Target():
        with Dbt(db, target, lambda step: None, on_message) as spark:
            spark.run("upload", schema)


@contextmanager
def _opened(db: Path, schema: str = "raw") -> Iterator["Raw"]:
    from clicklex.ingest import database  # Arrow is slow to import, and dbt should start first.
    from clicklex.ingest.raw import Raw

    if not db.parent.is_dir():
        raise FileError(db.parent, "no such folder for the warehouse")
    try:
        database.create_file(db)
        with database.privately(), connect(db, write=True) as connection:
            connection.execute("set preserve_insertion_order = false")
            connection.execute("set enable_progress_bar = false")
            [(name,)] = connection.execute("select current_database()").fetchall()
            yield Raw(connection, name, schema)
    except duckdb.Error as error:
        raise explained(db, str(error)) from error


def _ingest(
    raw: "Raw", named: Mapping[str, Any], report: Listener, full_refresh: bool, target: Target
) -> None:
    from clicklex.ingest.load import ingest

    if target != Target():
        _check_spark(target)
    ingest(raw, named, report, full_refresh, has_click_table=raw.is_at_home and target == Target())


def _last_target(raw: "Raw") -> Target:
    from clicklex.ingest.migration import old_target

    if raw.exists():
        raw.use()
    return Target(*(raw.exists() and raw.recall("target")) or old_target(raw))


def _selection(raw: "Raw") -> list[str]:
    """dbt's arguments for all that is downstream of a change, or was left by an earlier run."""
    stale = raw.records(f"from {raw.in_schema('main', 'clicklex_versions')} where is_stale")
    selectors = [f"source:clicklex.raw.{table}+" for table in raw.changed_under_tables()]
    selectors += [f"{row['model']}+" for row in stale]
    if not selectors:
        return []
    # The incremental models would see that for themselves, but a new table is quicker to fill.
    [(has_fewer_logs,)] = raw.execute(
        f"select count(*) > 0 from {raw.in_schema('main', 'clicklex_merged_logs')}"
        " where file_id != 0 and file_id not in (select file_id from logs)"
    ).fetchall()
    return ["--select", *sorted(selectors), *["--full-refresh"] * has_fewer_logs]


def _record_build_without_dbt(raw: "Raw") -> None:
    """Do what dbt's hooks would, so that the report can tell that the overrides are newer."""
    builds = raw.in_schema("main", "clicklex_builds")
    raw.execute(
        f"""
        insert into {builds}
        select (select max(sequence) + 1 from {builds}), now(), 'complete', request, ?, fingerprint
        from request
        where exists (from changes where source != 'earlier_facts')
        """,
        FORMAT_VERSION,
    )
    raw.execute("delete from changes")


def _check_spark(target: Target) -> None:
    if not find_spec("dbt.adapters.spark"):
        raise ClicklexError("Spark needs an extra. In clicklex's folder: pip install '.[spark]'")
    if target == Target("spark") and not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise ClicklexError("A local Spark needs Java 17 or later, on the PATH or in JAVA_HOME.")
