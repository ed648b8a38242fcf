"""What a build is asked to do: its inputs and settings, by their public names."""

import codecs
import difflib
import glob
import re
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from clicklex.errors import ClicklexError
from clicklex.ingest.lists.setting import parse_list_columns
from clicklex.ingest.logs.mapping import parse_mapping
from clicklex.ingest.memory import parse_limit

# Only what the user has named. A cleared input stays, empty, so that the sample never returns.
Request = dict[str, Any]

INPUTS = ("clicks", "lists", "utterances", "catalog", "overrides", "pairs", "tuning_pairs")


class Setting(NamedTuple):
    """A setting's default, and a parser that raises ValueError with what it expects."""

    default: Any
    parse: Callable[[Any], Any]


def _count_or(*words: str) -> Callable[[Any], int | str]:
    def parse(value: Any) -> int | str:
        text = str(value).strip().lower()
        if text in words:
            return text
        if not re.fullmatch(r"0*[1-9]\d{0,14}", text.replace("_", "")):
            raise ValueError(" or ".join(["a whole number from 1 up", *words]))
        return int(text.replace("_", ""))

    return parse


def _one_of(*words: str) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        if (word := str(value).strip().lower()) not in words:
            raise ValueError(f"one of {', '.join(words)}")
        return word

    return parse


def _share_or_auto(value: Any) -> float | str:
    text = str(value).strip().lower()
    if text == "auto":
        return text
    if not re.fullmatch(r"0?\.\d{1,15}|0|1(\.0*)?", text):
        raise ValueError("a number from 0 to 1 or auto")
    return float(text)


def _domains(value: Any) -> list[str]:
    domains = {name for text in _as_list(value) for name in re.split(r"[\s,]+", str(text)) if name}
    if not all(re.fullmatch(r"[\w-]+(\.[\w-]+)+", domain) for domain in domains):
        raise ValueError("domains such as google.com, with no scheme or path")
    return sorted({domain.lower().removeprefix("www.") for domain in domains})


def _names(value: Any) -> list[str]:
    names = (name.strip() for text in _as_list(value) for name in str(text).split(","))
    return list(dict.fromkeys(filter(None, names)))


def _all_or_paths(value: Any) -> list[str]:
    if [str(each).strip().lower() for each in _as_list(value)] == ["all"]:
        return ["all"]
    return [_absolute("public_logs", each) for each in _as_list(value)]


def _encoding(value: Any) -> str:
    if (name := str(value).strip().lower()) == "auto":
        return name
    try:
        b"text".decode(name, "replace")
    except (LookupError, ValueError) as error:
        raise ValueError("the name of an encoding, such as cp1250 or shift_jis") from error
    return codecs.lookup(name).name


def _language(value: Any) -> str:
    import wordfreq  # Slow to import, and most builds name no language.

    from clicklex.text.frequencies import OTHER_CODES

    return _one_of(*sorted({*wordfreq.available_languages(), *OTHER_CODES}))(value)


SETTINGS = {
    "min_clicks": Setting("auto", _count_or("auto")),
    "top_sites": Setting(10_000, _count_or()),
    "background_queries": Setting("all", _count_or("all")),
    "site_level": Setting("auto", _one_of("auto", "domain", "host", "path", "category")),
    "split_sites": Setting([], _domains),
    "min_shared_clicks": Setting(5, _count_or()),
    "language": Setting("en", _language),
    "walk": Setting("top_url", _one_of("top_url", "exact")),
    "min_similarity": Setting("auto", _share_or_auto),
    "catalog_lists": Setting([], _names),
    "click_columns": Setting([], parse_mapping),
    "list_columns": Setting([], parse_list_columns),
    "encoding": Setting("auto", _encoding),
    "date_order": Setting("auto", _one_of("auto", "dmy", "mdy")),
    "window_days": Setting("all", _count_or("all")),
    "public_logs": Setting([], _all_or_paths),
    "missing_logs": Setting("stop", _one_of("stop", "keep", "drop")),
    "memory_limit": Setting("auto", parse_limit),
}
NAMES = (*INPUTS, "clicks_table", *SETTINGS)
NAME_PART = re.compile(r"""([\w$-]+)|["`]([^"`\x00-\x1f]+)["`]""")


def checked(named: Mapping[str, Any]) -> Request:
    """What a run names, as it is remembered. A setting that goes back to its default is None."""
    request: Request = {}
    for name, value in named.items():
        values = [each for each in _as_list(value) if not _is_none(each)]
        if name in INPUTS:
            request[name] = [_absolute(name, each) for each in values]
        elif name == "clicks_table":
            request[name] = _table_name(value) if values else ""
        elif name not in SETTINGS:
            raise ClicklexError(_unknown(name))
        else:
            try:
                request[name] = SETTINGS[name].parse(value) if values else None
            except ValueError as error:
                raise ClicklexError(f"{name} must be {error}, not {value!r}") from error
    return request


def updated(remembered: Request, named: Request) -> Request:
    """The remembered request, with what `checked` gave put in its place."""
    return {name: value for name, value in (remembered | named).items() if value is not None}


def settings(request: Request) -> dict[str, Any]:
    """Every setting: as named, or else its default."""
    return {name: request.get(name, setting.default) for name, setting in SETTINGS.items()}


def is_sample(request: Request) -> bool:
    """Whether no input was ever named. Overrides may be of the sample's own lists."""
    return not any(name in request for name in {*INPUTS, "clicks_table"} - {"overrides"})


def stored_label(description: str) -> str:
    """What stands in a request for an input that has no file, and is only in the warehouse."""
    return f"<{description}>"


def is_stored(path: str) -> bool:
    return path.startswith("<") and path.endswith(">")


def stored_in(paths: list[str]) -> bool:
    return any(map(is_stored, paths))


def with_paths(request: Request, change: Callable[[str], str]) -> Request:
    """The request with each of its paths changed."""
    return request | {
        name: [change(each) if Path(each).is_absolute() else each for each in request[name]]
        for name in request.keys() & {*INPUTS, "public_logs"}
    }


def near_miss(name: str) -> str | None:
    """The input or setting that this name is probably a typo for."""
    return next(iter(difflib.get_close_matches(name, NAMES, n=1, cutoff=0.85)), None)


def describe(request: Request) -> list[str]:
    """The request as lines for a person to read."""
    lines = ["inputs: the simulated sample"] if is_sample(request) else []
    for name in NAMES:
        if request.get(name):
            lines.append(f"{name}: {', '.join(map(str, _as_list(request[name])))}")
    return lines


def name_parts(table: str) -> list[str]:
    """The database, schema and table in a name, as far as it has them, without quotes."""
    return [plain or quoted for plain, quoted in NAME_PART.findall(table)]


def _table_name(value: Any) -> str:
    part = f"(?:{NAME_PART.pattern})"
    if not isinstance(value, str) or not re.fullmatch(rf"{part}(\.{part}){{0,2}}", value.strip()):
        raise ClicklexError(f"clicks_table must be one name, such as web.clicks, not {value!r}")
    parts = name_parts(value)
    return ".".join(each if re.fullmatch(r"\w+", each) else f'"{each}"' for each in parts)


def _is_none(value: Any) -> bool:
    return str(value).strip().lower() == "none"


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _absolute(name: str, value: Any) -> str:
    is_a_path = isinstance(value, str | int | PathLike) and not isinstance(value, bool)
    if not is_a_path or not str(value).strip() or "\0" in str(value):
        raise ClicklexError(f"{name} must be a path or a list of paths, not {value!r}")
    if is_stored(str(value)):
        return str(value)
    if "://" in str(value):
        raise ClicklexError(f"{value}: {name} must be on this machine; download it first")
    path = Path(str(value)).expanduser()
    if path.exists() or not glob.has_magic(str(path)):
        return str(path.absolute())
    # Brackets in the name of the current folder are no part of the pattern.
    return str(Path(glob.escape(str(Path.cwd()))) / path)


def _unknown(name: str) -> str:
    for guess in difflib.get_close_matches(name, NAMES, n=1):
        return f"Unknown setting {name!r}. Did you mean {guess}?"
    return f"Unknown setting {name!r}. The settings are {', '.join(SETTINGS)}."
