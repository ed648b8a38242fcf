"""The tables that dbt sees as its sources.

Everything small is read and checked when a build starts. Click logs are only opened then, and are
streamed when the first model scans them.
"""

import hashlib
import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa

from clicklex.errors import FileError
from clicklex.formats.tables import TABLE_SUFFIXES
from clicklex.inputs import request as requests
from clicklex.inputs.click_logs import ClickLog, open_click_log
from clicklex.inputs.corrections import read_catalog, read_overrides
from clicklex.inputs.lists import LIST_SUFFIXES, read_lists
from clicklex.inputs.pairs import read_pairs
from clicklex.inputs.paths import FoundFile, find_files, is_data
from clicklex.inputs.schemas import SCHEMAS, TEXT, source_table
from clicklex.inputs.utterances.files import UTTERANCE_SUFFIXES, read_utterances
from clicklex.inputs.utterances.tagged import COMPANIONS

SECONDS_BETWEEN_REPORTS = 3
LARGEST_HASHED_FILE = 16 << 20


class Sources:
    """The sources of one build. Making one raises ClicklexError if any input is unusable."""

    def __init__(
        self, request: requests.Request, sample_folder: Path, report: Callable[[str], None]
    ) -> None:
        self._report = report
        self._records: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._list_rows: list[pa.Table] = []
        self._logs: dict[int, ClickLog] = {}

        paths = request
        if requests.is_sample(request):
            names = ("clicks", "lists", "utterances")
            paths = {name: [str(sample_folder / f"sample_{name}.csv")] for name in names}
        self._add_input("clicks", paths, TABLE_SUFFIXES, self._add_log)
        self._add_input("lists", paths, LIST_SUFFIXES, self._add_lists)
        self._add_input("utterances", paths, UTTERANCE_SUFFIXES, self._add_utterances)
        self._add_input("catalog", paths, TABLE_SUFFIXES, self._add_catalog)
        self._add_input("overrides", paths, TABLE_SUFFIXES, self._add_overrides)
        self._add_input("pairs", paths, TABLE_SUFFIXES, self._add_pairs)
        self._add_input("tuning_pairs", paths, TABLE_SUFFIXES, self._add_pairs)

        settings = requests.settings(request)
        self._records["request"] = [
            {
                **{name: None if v in ("auto", "all") else v for name, v in settings.items()},
                "request": json.dumps(request),
                "fingerprint": self._fingerprint(settings),
                "is_sample": requests.is_sample(request),
            }
        ]

    def batches(self, name: str) -> Iterator[pa.RecordBatch]:
        """The rows of one source."""
        if name == "click_rows":
            tables = self._click_rows()
        elif name == "list_rows":
            tables = iter(self._list_rows)
        elif name == "word_frequencies":
            tables = _word_frequencies(self._records["request"][0]["language"])
        else:
            tables = iter([pa.Table.from_pylist(self._records[name], SCHEMAS[name])])
        for table in tables:
            yield from table.to_batches()

    def _add_input(
        self,
        name: str,
        paths: requests.Request,
        known_suffixes: frozenset[str],
        add: Callable[[int, FoundFile], dict[str, str] | None],
    ) -> None:
        """Hand each of an input's files to `add`, which says how it read it, if it did."""
        files, read_count = self._records["files"], 0
        for found in find_files(paths.get(name, []), known_suffixes):
            if name == "utterances" and found.path.name in COMPANIONS:
                continue
            file_id = len(files) + 1
            details = add(file_id, found) if is_data(found, known_suffixes) else None
            read_count += details is not None
            place = {"file_id": file_id, "input": name, "file": str(found.path)}
            files.append(place | (details or {"layout": "passed over"}))
        if paths.get(name) and not read_count:
            raise FileError(", ".join(paths[name]), f"holds nothing that reads as {name}")

    def _add_log(self, file_id: int, found: FoundFile) -> dict[str, str] | None:
        if (log := open_click_log(*found)) is None:
            return None
        self._logs[file_id] = log
        return {"layout": log.layout, "columns": log.describe()}

    def _add_lists(self, file_id: int, found: FoundFile) -> dict[str, str] | None:
        if (rows := read_lists(*found)) is None:
            return None
        columns = dict(zip(rows.column_names, rows.columns, strict=True))
        self._list_rows.append(source_table("list_rows", columns, file_id=file_id))
        return {"layout": "list"}

    def _add_utterances(self, file_id: int, found: FoundFile) -> dict[str, str] | None:
        if (utterances := read_utterances(*found)) is None:
            return None
        rows, segments = self._records["utterance_rows"], self._records["utterance_segments"]
        for utterance in utterances:
            key, start = {"utterance_id": len(rows) + 1}, 0
            rows.append({**key, **vars(utterance), "file_id": file_id, "text": utterance.text})
            for text, slot in utterance.segments:
                segments.append({**key, "start": start, "text": text, "slot": slot})
                start += len(text)
        return {"layout": "utterances"}

    def _add_catalog(self, file_id: int, found: FoundFile) -> dict[str, str]:
        rows = read_catalog(found.path)
        self._records["catalog_rows"] += [row | {"file_id": file_id} for row in rows]
        return {"layout": "catalog"}

    def _add_overrides(self, file_id: int, found: FoundFile) -> dict[str, str]:
        rows = read_overrides(found.path)
        self._records["override_rows"] += [row | {"file_id": file_id} for row in rows]
        return {"layout": "overrides"}

    def _add_pairs(self, file_id: int, found: FoundFile) -> dict[str, str]:
        rows = read_pairs(found.path)
        self._records["pair_rows"] += [row | {"file_id": file_id} for row in rows]
        return {"layout": "pairs"}

    def _click_rows(self) -> Iterator[pa.Table]:
        row_count, reported_at = 0, time.monotonic()
        for number, (file_id, log) in enumerate(self._logs.items(), start=1):
            try:
                for columns in log.read():
                    if "rank" in columns:  # A null rank means a log without ranks.
                        columns["rank"] = columns["rank"].fill_null(-1)
                    yield source_table("click_rows", columns, file_id=file_id, clicks=1)
                    row_count += len(columns["line"])
                    if time.monotonic() - reported_at > SECONDS_BETWEEN_REPORTS:
                        self._report(f"Read {row_count:,} rows (log {number} of {len(self._logs)})")
                        reported_at = time.monotonic()
            except FileError as error:
                # An exception would reach the user as a traceback inside DuckDB's message.
                failure = {"file_id": file_id, "problem": str(error)}
                yield pa.Table.from_pylist([failure], SCHEMAS["click_rows"])
                return

    def _fingerprint(self, settings: dict[str, Any]) -> str:
        """Changes whenever anything that a model is trained from may have. Overrides are not."""
        files = [file for file in self._records["files"] if file["layout"] != "passed over"]
        paths = [Path(file["file"]) for file in files if file["input"] != "overrides"]
        paths += [p.with_name(name) for p in paths if p.name == "seq.in" for name in COMPANIONS]
        states = [(path.name, _version_of(path)) for path in paths if path.exists()]
        summary = json.dumps([version("clicklex"), settings, states])
        return hashlib.sha256(summary.encode()).hexdigest()[:16]


def _version_of(path: Path) -> str:
    """A small file is known by its content, and a large one, to save time, by its size and date."""
    status = path.stat()
    if status.st_size > LARGEST_HASHED_FILE:
        return f"{status.st_size} {status.st_mtime_ns}"
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _word_frequencies(language: str) -> Iterator[pa.Table]:
    import wordfreq  # Imported here, so that it loads while DuckDB is busy with the logs.

    # Each band is a hundredth of a power of ten rarer than the one before it.
    bands = pa.array(wordfreq.get_frequency_list(language), pa.list_(TEXT))
    zipf = 9 - bands.value_parent_indices().to_numpy() / 100
    yield pa.table([bands.flatten(), zipf], schema=SCHEMAS["word_frequencies"])
