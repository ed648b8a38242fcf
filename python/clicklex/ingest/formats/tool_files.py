"""Other tools' JSON, turned into plain records by a JMESPath expression for each format."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import jmespath
from jmespath import functions

from clicklex.errors import FileError
from clicklex.ingest.formats.json_tables import DOCUMENT_START
from clicklex.ingest.formats.json_values import parse_object, read_documents
from clicklex.ingest.formats.tables import is_plain_text, suffixes
from clicklex.ingest.formats.text import TextFile

Record = dict[str, Any]


class ToolFormat(NamedTuple):
    """JMESPath expressions that recognise a format and extract its records."""

    name: str
    # True of the file's first object if the file has this format.
    test: str
    # Gives the records of one object. Records nested under `each` inherit their parent's keys.
    records: str
    # Finds the name of the list or the intent in the path, if the file does not hold it.
    name_in_path: str = ""


class _Functions(functions.Functions):
    @functions.signature({"types": []})
    def _func_items(self, value: Any) -> list[Record]:
        """JMESPath has no way to see a key beside its value."""
        pairs = value.items() if isinstance(value, dict) else ()
        return [{"key": key, "value": each} for key, each in pairs]


OPTIONS = jmespath.Options(custom_functions=_Functions())


def first_object(file: TextFile) -> Any:
    """What a JSON file starts with, or None for other text."""
    lines = [line for line in file.first_lines if line.strip()]
    start = "".join(lines[:30]).lstrip()
    if not DOCUMENT_START.match(start) and not (
        ".json" in suffixes(file.path) and start[:1] == "["
    ):
        return None
    # Any other line of JSON Lines may be broken, so take the first that parses.
    whole_lines = filter(None, (parse_object(line) for line in lines[:30] if line[0] == "{"))
    first = None if start.startswith("[") else next(whole_lines, None)
    return first or next(objects(file), None)


def is_project_file(path: Path) -> bool:
    """Whether a file of no known format is a project's settings or prose, and so no table."""
    if ".json" not in suffixes(path) or not is_plain_text(path):
        return ".md" in suffixes(path)
    file = TextFile(path)
    is_object = "".join(file.first_lines).lstrip().startswith("{")
    if is_object and sum(line.startswith("{") for line in file.first_lines) <= 1:
        return True
    return bool(re.search(r"_(usersays|entries)_", path.name))


def find_format(first: Any, formats: Sequence[ToolFormat]) -> ToolFormat | None:
    """The first format whose test the object passes."""
    return next((each for each in formats if jmespath.search(each.test, first, OPTIONS)), None)


def tool_records(file: TextFile, tool: ToolFormat, path_key: str) -> Iterator[Record]:
    """A file's records. The name that its path holds, if any, is under `path_key`."""
    named = re.search(tool.name_in_path, file.path.absolute().as_posix())
    shared = {path_key: named[1]} if named and named.groups() else {}
    expression = jmespath.compile(tool.records)
    try:
        for each in objects(file):
            yield from _flattened(expression.search(each, OPTIONS), shared)
    except (jmespath.exceptions.JMESPathError, TypeError) as error:
        raise FileError(file.path, f"starts as {tool.name} does, but goes on otherwise") from error


def objects(file: TextFile) -> Iterator[Any]:
    """A file's JSON documents, with each array as its items."""
    documents = read_documents(file)
    return chain.from_iterable(each if isinstance(each, list) else [each] for each in documents)


def _flattened(records: Any, shared: Record) -> Iterator[Record]:
    for record in records if isinstance(records, list) else [records]:
        known = shared | {key: v for key, v in dict(record or {}).items() if v is not None}
        if record and "each" in record:
            yield from _flattened(known.pop("each", []), known)
        elif record:
            yield known
