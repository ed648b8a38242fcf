"""The ingest step: check every input, and write the schema `raw` in one transaction."""

import json
import secrets
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from clicklex.errors import ClicklexError
from clicklex.ingest import (
    click_table,
    corrections,
    database,
    earlier_facts,
    frames,
    memory,
    migration,
    places,
    reference,
    tables,
)
from clicklex.ingest import request as requests
from clicklex.ingest.formats.text import named_encoding
from clicklex.ingest.logs.history import LogHistory
from clicklex.ingest.raw import Raw, Record, declared
from clicklex.ingest.request import INPUTS, Request
from clicklex.ingest.versions import code_version, digest
from clicklex.project import PROJECT_FOLDER

# What turns the rows of `raw` into the incremental models, which start again if it changes.
LOG_RULES = (
    *("macros/text/*", "macros/logs/*", "macros/engines/*", "models/staging/logs/*.sql"),
    *("models/clicks/*.sql", "seeds/reference/character_folds.csv"),
    *("seeds/reference/normalization_rules.csv", "seeds/reference/public_suffixes.csv"),
)
CATALOG_COLUMNS = """
    with items as (
        select title, category from catalog_rows
        union all select title, category from clicks
        union all select null, category from events
        union all select '', '' where ?  -- A `clicks_table` is not read yet, and may have both.
    )
    select lower(attribute) as name from catalog_attributes where attribute not like 'key:%'
    union select 'title' from items where title is not null
    union select 'category' from items where category is not null
    order by name
"""
# These settings affect no table.
OF_THE_RUN = ("memory_limit", "missing_logs")


def ingest(
    raw: Raw,
    named: Mapping[str, Any],
    report: Callable[[str], None],
    full_refresh: bool = False,
    has_click_table: bool = True,
) -> None:
    """Load the inputs, with `named` laid over those that are remembered. A mistake changes nothing.

    `has_click_table` is false if `clicks_table` is on Spark, or has yet to be built by dbt.
    """
    with tempfile.TemporaryDirectory(prefix="clicklex-") as folder:
        named, frame_files = frames.as_files(named, Path(folder))
        named = requests.checked(named)
        database.prepare(raw, is_shared="clicks_table" in named)
        facts = earlier_facts.view_to_copy(raw)
        with _asked_for(raw, named) as asked, _transaction(raw), _by_labels(frame_files):
            if facts:
                earlier_facts.copy(raw, facts)
            request = requests.updated(remembered := _remembered(raw), asked)
            if (
                raw.is_at_home
                and requests.is_sample(remembered)
                and not requests.is_sample(request)
            ):
                # A user's list may have the name of one of the sample's.
                for table in declared("learned"):
                    raw.execute(f"delete from {raw.in_schema('learned', table)}")
                _forget_translations(raw)
            for line in requests.describe(request):
                report(line)
            if raw.is_at_home:
                memory.apply_limit(raw.connection, request.get("memory_limit"))
            earlier_logs = _log_ids(raw)
            with named_encoding(request.get("encoding")):
                _load(raw, request, frame_files, report, full_refresh)
            may_drop = request.get("missing_logs") == "drop" or "clicks" in asked
            if raw.is_at_home and may_drop and earlier_logs - _log_ids(raw):
                _forget_translations(raw)
            click_table.load(
                raw, request, code_version(PROJECT_FOLDER, *LOG_RULES), has_click_table
            )


def _log_ids(raw: Raw) -> set[int]:
    return {log["file_id"] for log in raw.records("select file_id from logs")}


def _forget_translations(raw: Raw) -> None:
    """Drop the translator's tables, so that no query outlasts its log."""
    for table in ("phrase_table", "translations", "translator_results"):
        raw.execute(f"drop table if exists {raw.in_schema('learned', table)}")


@contextmanager
def _asked_for(raw: Raw, named: Request) -> Iterator[Request]:
    """This run's inputs and settings, merged over those of an earlier run that was killed."""
    unfinished = raw.recall("unfinished", {})
    has_files = {n: v for n, v in named.items() if n not in INPUTS or not requests.stored_in(v)}
    raw.remember("unfinished", unfinished | has_files)
    try:
        yield unfinished | named
    except ClicklexError:
        raw.remember("unfinished", unfinished)
        raise


@contextmanager
def _transaction(raw: Raw) -> Iterator[None]:
    raw.connection.begin()
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):  # It may have ended by itself, as on a full disk.
            raw.connection.rollback()
        raise
    raw.connection.commit()


@contextmanager
def _by_labels(frame_files: dict[str, str]) -> Iterator[None]:
    """Name a data frame in a message, and not the file that it was written to."""
    try:
        yield
    except ClicklexError as error:
        message = str(error)
        for label, path in frame_files.items():
            message = message.replace(path, label)
        if message == str(error):
            raise
        raise ClicklexError(message) from error


def _remembered(raw: Raw) -> Request:
    """The last request, from an older format too, with its paths where they are now."""
    is_migrated = migration.migrate(raw)
    request: Request = raw.recall("request", {})
    paths = [path for name in INPUTS for path in request.get(name, [])]
    relocated = places.relocation(paths, raw.recall("folder"), raw.folder)
    request = requests.with_paths(request, relocated)
    for file in raw.records("select file_id, file from files"):
        if Path(file["file"]).is_absolute() and (path := relocated(file["file"])) != file["file"]:
            raw.execute("update files set file = ? where file_id = ?", path, file["file_id"])
    if is_migrated:
        request = migration.with_stored_inputs(request)
    raw.remember("request", request)
    return request


def _load(
    raw: Raw,
    request: Request,
    frame_files: dict[str, str],
    report: Callable[[str], None],
    full_refresh: bool,
) -> None:
    settings, patterns = requests.settings(request), _patterns(request)
    if not raw.recall("salt"):
        raw.remember("salt", secrets.token_hex(16))

    # The small inputs go first, so that a mistake in one is found before a large log is read.
    files: list[Record] = []
    for name in tables.READERS:
        files += tables.load(raw, name, patterns[name], frame_files, settings)
    corrections.store_spellings(raw)
    reference.load(raw, settings["language"])
    history = LogHistory(raw, patterns["clicks"], frame_files, settings)
    logs = history.update(full_refresh, report)

    _check_catalog_lists(raw, settings["catalog_lists"], bool(request.get("clicks_table")))

    raw.replace("files", logs + files)
    raw.replace("logs", _logs(logs, settings["public_logs"]))
    raw.replace("notes", [{"note": note} for note in history.notes])
    values = {name: None if value in ("auto", "all") else value for name, value in settings.items()}
    raw.replace("settings", [values | {"is_sample": requests.is_sample(request)}])
    raw.replace("log_settings", [values])
    raw.replace("list_settings", [values])
    described = {"request": json.dumps(request), "names": json.dumps(requests.NAMES)}
    raw.replace("request", [described | {"fingerprint": _fingerprint(settings, logs + files)}])
    for name, value in {"request": request, "folder": raw.folder, "unfinished": {}}.items():
        raw.remember(name, value)


def _check_catalog_lists(raw: Raw, names: list[str], has_click_table: bool) -> None:
    """A log's own titles and categories count as a catalogue's."""
    if not names:
        return
    known = [row["name"] for row in raw.records(CATALOG_COLUMNS, has_click_table)]
    for name in names:
        if name.lower() not in known:
            choices = f"The choices are: {', '.join(known)}." if known else "Give a catalog."
            raise ClicklexError(f"catalog_lists: the catalogue has no column {name!r}. {choices}")


def _patterns(request: Request) -> dict[str, list[str]]:
    patterns = {name: request.get(name, []) for name in INPUTS}
    if requests.is_sample(request):
        for path in (PROJECT_FOLDER / "seeds" / "sample").glob("sample_*.csv"):
            patterns[path.stem.removeprefix("sample_")] = [str(path)]
    return patterns


def _logs(files: list[Record], public_logs: list[str]) -> list[Record]:
    """The rows of `raw.logs`. They hold no file name, so a rename rebuilds nothing."""
    rules = code_version(PROJECT_FOLDER, *LOG_RULES)
    return [
        {
            **file,
            "rules": rules,
            "is_public": file["layout"] == "orcas"
            or any(each == "all" or places.covers(each, file["file"]) for each in public_logs),
        }
        for file in sorted(files, key=lambda file: file["file_id"])
        if file["has_rows"]
    ]


def _fingerprint(settings: Mapping[str, Any], files: list[Record]) -> str:
    """A digest of everything that a model is trained from, except the overrides."""
    versions = [file.get("version") or "" for file in files if file["input"] != "overrides"]
    return digest({n: v for n, v in settings.items() if n not in OF_THE_RUN}, sorted(versions))
