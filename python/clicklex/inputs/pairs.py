"""Utterances, each with the search query that means the same."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from clicklex.errors import FileError
from clicklex.formats.tables import read_records
from clicklex.inputs.utterances.utterance import MAX_UTTERANCE_LENGTH

# With the second names, a copy of `query_pairs` is a file of pairs.
COLUMNS = {"utterance": ["utterance", "nl_query", "text"], "query": ["query", "keyword_query"]}


def read_pairs(path: Path) -> Iterator[dict[str, Any]]:
    """Rows of `utterance, query, line`."""
    for record in read_records(path, COLUMNS, list(COLUMNS)):
        for name in COLUMNS:
            if len(record[name]) > MAX_UTTERANCE_LENGTH:
                cause = f"the {name} is longer than {MAX_UTTERANCE_LENGTH:,} characters"
                raise FileError(path, cause, record["line"])
        yield record
