"""Bring the logs in `raw` up to date, so that each click is in it once and none is lost unasked."""

from collections.abc import Callable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from clicklex.errors import FileError
from clicklex.ingest.formats.tables import guessed_encoding
from clicklex.ingest.logs import checks, mapping, missing, roll_up
from clicklex.ingest.logs.identity import Content, beginnings, content_of
from clicklex.ingest.logs.layouts import LOG_SUFFIXES, open_click_log
from clicklex.ingest.paths import PASSED_OVER, FoundFile, NothingThereError, find_files, is_data
from clicklex.ingest.raw import Raw, Record
from clicklex.ingest.request import is_stored
from clicklex.ingest.versions import code_version, digest, file_state
from clicklex.project import PROJECT_FOLDER

# User digests kept for each query, so that min_shared_clicks can rise this far with no reread.
KEPT_PEOPLE = 20
READERS = ("formats/*.py", "logs/**/*.py", "logs/sql/*.sql")
READERS_SETTINGS = ("click_columns", "date_order", "encoding")


class LogHistory:
    """One update of the logs. `frame_files` has the file behind each label among `patterns`."""

    def __init__(
        self,
        raw: Raw,
        patterns: list[str],
        frame_files: Mapping[str, str],
        settings: Mapping[str, Any],
    ) -> None:
        self._raw, self._settings = raw, settings
        self._labels = {path: label for label, path in frame_files.items()}
        self._stored = raw.records("from files where input = 'clicks' order by file")
        self._held = {log["file_id"]: log for log in self._stored if log["has_rows"]}
        read_before = raw.recall("request", {}).get("clicks", [])
        self._new_patterns = [each for each in patterns if each not in read_before]
        self._found = _find([frame_files.get(each, each) for each in patterns], read_before)
        paths = [file.path for file in self._found]
        self._missing = missing.MissingLogs(raw, settings["missing_logs"], patterns, paths)
        self.notes = self._missing.notes

    def update(self, full_refresh: bool, report: Callable[[str], None]) -> list[Record]:
        """Read what is new, settle what is gone, and give the logs' rows of `files`."""
        files = self._identified()
        # Of several identical files, read the one with the shortest name.
        paths: dict[Content, Path] = {}
        for found in sorted(files, key=lambda found: (len(found.path.name), found.path)):
            if files[found]["state"]:
                paths.setdefault(_content(files[found]), found.path)
        grown = self._beginnings(paths)

        kept_people = max(KEPT_PEOPLE, self._settings["min_shared_clicks"])
        reader, rules = roll_up.RollUp(self._raw, kept_people, report), self._rules(kept_people)
        for found, file in files.items():
            if not file["state"]:
                continue
            content = _content(file)
            file_id = _log_id(content, rules)
            if not content.size or content in grown or paths[content] != found.path:
                file["layout"] = "copy" if content.size else "empty"
                file["begins"] = digest(grown[content]) if content in grown else None
            elif file_id in self._held and not full_refresh:
                file |= self._held[file_id] | {n: file[n] for n in ("file", "state", "is_missing")}
            else:
                file |= self._read(reader, file_id, found)
        return self._settled(list(files.values()), present={*paths, *grown})

    def _identified(self) -> dict[FoundFile, Record]:
        """Each file's row of `files`, with its content. One that has not changed is not opened."""
        known = {(file["file"], file["state"]): file for file in self._stored}
        files = {}
        for found in self._found:
            name = self._labels.get(str(found.path), str(found.path))
            file = {"file_id": _log_id(name), "input": "clicks", "file": name, "state": None}
            files[found] = file | {"layout": PASSED_OVER, "has_rows": False, "is_missing": False}
            if is_data(found, LOG_SUFFIXES):
                state = file_state(found.path)
                same = known.get((name, state))
                content = _content(same) if same else content_of(found.path)
                files[found] |= content._asdict() | {"state": state, "version": digest(content)}
        return files

    def _beginnings(self, paths: dict[Content, Path]) -> dict[Content, Content]:
        """Each content that a longer log begins with. Only files that may be new are compared."""
        held = [log for log in self._held.values() if log["state"]]
        before = {_content(file): file["begins"] for file in self._stored if file["state"]}
        # An earlier copy of a log must not be counted beside it, even once that log is missing.
        by_version = {digest(content): content for content in paths} | {
            log["version"]: _content(log)
            for log in held
            if log["version"] in before.values()
            and self._settings["missing_logs"] != "drop"
            and self._missing.is_asked_for(log)
        }
        found = {
            each: by_version[longer] for each, longer in before.items() if longer in by_version
        }
        new = {content: path for content, path in paths.items() if content not in before}
        return found | beginnings(paths, new) | beginnings(new, [*paths, *map(_content, held)])

    def _rules(self, kept_people: int) -> str:
        """All that decides what a log's rows become, so that a change of it rereads the logs."""
        return digest(
            code_version(Path(__file__).parents[1], *READERS),
            code_version(PROJECT_FOLDER, "macros/logs/rejection.sql"),
            version("duckdb"),
            [self._settings.get(name) for name in READERS_SETTINGS],
            kept_people,
        )

    def _read(self, reader: roll_up.RollUp, file_id: int, found: FoundFile) -> Record:
        log = open_click_log(*found, mapping.as_dict(self._settings["click_columns"]))
        if log is None:
            return {}
        log.is_day_first = {"dmy": True, "mdy": False}.get(self._settings["date_order"])
        self._delete(file_id)
        reader.add(file_id, log)
        return {
            "file_id": file_id,
            "has_rows": True,
            "layout": log.layout,
            "columns": log.describe(),
            "modified_at": found.path.stat().st_mtime,
            "guessed_encoding": guessed_encoding(found.path),
            "note": log.note,
        }

    def _settled(self, files: list[Record], present: set[Content]) -> list[Record]:
        """The files and the logs that are kept without one. All other logs' rows are deleted."""
        checks.refuse_unused_mapping(files, self._settings["click_columns"])
        current = {file["file_id"]: file for file in files if file["has_rows"]}
        new = [file for file_id, file in current.items() if file_id not in self._held]
        gone = [log for file_id, log in self._held.items() if file_id not in current]
        kept = self._missing.kept([log for log in gone if _content(log) not in present], new)
        dropped = {log["file_id"] for log in gone} - {log["file_id"] for log in kept}
        for file_id in dropped:
            self._delete(file_id)

        if self._new_patterns and not (current or kept):
            is_empty = all(file["layout"] == "empty" for file in files)
            cause = "is empty" if is_empty else "holds nothing that reads as clicks"
            raise FileError(", ".join(self._new_patterns), cause)
        if new or dropped:
            checks.refuse_logs_without_clicks(self._raw, files + kept)
        return sorted(files + kept, key=lambda file: (file["file"], file["file_id"]))

    def _delete(self, file_id: int) -> None:
        if file_id in self._held:
            for table in roll_up.TABLES:
                self._raw.execute(f"delete from {table} where file_id = {file_id}")
        self._raw.mark_changed(*roll_up.TABLES)


def _find(patterns: list[str], read_before: list[str]) -> list[FoundFile]:
    """A pattern that once led to logs may now lead to nothing. Those logs are then missing."""
    found: dict[Path, FoundFile] = {}
    for pattern in patterns:
        try:
            for file in [] if is_stored(pattern) else find_files([pattern], LOG_SUFFIXES):
                if file.path.resolve() not in found or not file.is_from_folder:
                    found[file.path.resolve()] = file
        except NothingThereError:
            if pattern not in read_before:
                raise
    days = missing.final_days([file.path for file in found.values()])
    return [file for file in found.values() if not missing.is_intraday(file.path, days)]


def _content(file: Record) -> Content:
    return Content(file["size"], file["head"], file["checksum"])


def _log_id(*identity: object) -> int:
    """A log's id: higher than any other file's, and the same in every warehouse."""
    return int(digest(*identity), 16) >> 2 | 1 << 62
