"""Nested records as flat columns, named by their paths: `page.url`, `keys.0`.

A list of `{key, value}` entries, as in BigQuery's exports, is looked up by key:
`event_params.search_term`. Each job is done once on Python's values and once on Arrow's columns.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from clicklex.ingest.formats.rows import is_text

KeyPath = tuple[str, ...]

# An entry's value is in whichever of these is not null.
VALUE_FIELDS = ("string_value", "int_value", "double_value", "float_value")
LONGEST_LIST_OF_COLUMNS = 8
DEEPEST_COLUMN = 6


class NestedColumns:
    """The columns of a file of records. A reader may add one that the first records lack."""

    def __init__(self, key_paths: Iterable[KeyPath]) -> None:
        # JSON can spell keys that are not text.
        self.key_paths = [each for each in dict.fromkeys(key_paths) if is_text("".join(each))]
        self.whole: set[KeyPath] = set()
        self.columns = [".".join(key_path) for key_path in self.key_paths]

    def expect(self, column: str, is_whole: bool = False) -> None:
        """Make this a column, null where a record lacks it. `is_whole` reads lists as JSON."""
        if column not in self.columns:
            self.columns.append(column)
            self.key_paths.append(tuple(column.split(".")))
        if is_whole:
            self.whole.add(self.key_paths[self.columns.index(column)])


def key_paths_of(value: Any, above: KeyPath = ()) -> Iterator[KeyPath]:
    """The path to each value in a record, and to each list."""
    if isinstance(value, dict) and len(above) < DEEPEST_COLUMN:
        for key, inner in value.items():
            yield from key_paths_of(inner, (*above, key))
        return
    yield above
    if isinstance(value, list) and len(value) <= LONGEST_LIST_OF_COLUMNS:
        yield from ((*above, str(n)) for n, each in enumerate(value) if isinstance(each, str))


def value_at(value: Any, key_path: KeyPath) -> Any:
    """What a record holds at a path, or None."""
    for key in key_path:
        if isinstance(value, dict):
            value = value.get(key)
        elif not isinstance(value, list):
            return None
        elif key.isdecimal():
            value = value[int(key)] if int(key) < len(value) else None
        else:
            entries = (each for each in value if isinstance(each, dict) and each.get("key") == key)
            value = next(entries, {}).get("value")
            if isinstance(value, dict):
                value = next((v for v in map(value.get, VALUE_FIELDS) if v is not None), None)
    return value


def column_at(records: pa.RecordBatch, key_path: KeyPath) -> pa.Array:
    """What each of a batch's records holds at a path."""
    if key_path[0] not in records.schema.names:
        return pa.nulls(records.num_rows, pa.string())
    column = records.column(records.schema.names.index(key_path[0]))
    for key in key_path[1:]:
        if pa.types.is_struct(column.type) and column.type.get_field_index(key) >= 0:
            column = pc.struct_field(column, [key])
        elif _is_list(column.type) and (key.isdecimal() or _is_entry(column.type.value_type)):
            column = _from_lists(column, key)
        else:
            return pa.nulls(records.num_rows, pa.string())
    return column


def _is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind))


def _is_entry(kind: pa.DataType) -> bool:
    return pa.types.is_struct(kind) and {"key", "value"} <= set(kind.names)


def _from_lists(lists: pa.Array, key: str) -> pa.Array:
    if key.isdecimal():
        lists = pc.list_slice(lists, int(key), int(key) + 1)
    values, owners = lists.flatten(), pc.list_parent_indices(lists)
    if not key.isdecimal():
        is_wanted = pc.equal(pc.struct_field(values, "key"), key)
        values, owners = (
            pc.struct_field(values, "value").filter(is_wanted),
            owners.filter(is_wanted),
        )
        if fields := [name for name in VALUE_FIELDS if name in getattr(values.type, "names", [])]:
            values = pc.coalesce(*(pc.struct_field(values, f).cast(pa.string()) for f in fields))
    return values.take(pc.index_in(pa.arange(0, len(lists)), owners))


def arrow_type(samples: Sequence[Any], key_paths: Sequence[KeyPath]) -> pa.DataType:
    """The type that holds just these paths of values like the samples."""
    kinds = {type(sample) for sample in samples if sample is not None}
    if () in key_paths:
        if kinds and kinds <= {int, float}:
            return pa.float64() if float in kinds else pa.int64()
        return pa.bool_() if kinds == {bool} else pa.string()
    if list in kinds:
        if key_paths[0][0].isdecimal():
            return pa.list_(pa.string())
        lists = (sample for sample in samples if isinstance(sample, list))
        entries = [each for sample in lists for each in sample if isinstance(each, dict)]
        return pa.list_(arrow_type(entries, [("key",), *(("value", f) for f in VALUE_FIELDS)]))
    return pa.struct(
        {
            key: arrow_type(
                [sample.get(key) for sample in samples if isinstance(sample, dict)],
                [key_path[1:] for key_path in key_paths if key_path[0] == key],
            )
            for key in dict.fromkeys(key_path[0] for key_path in key_paths)
        }
    )
