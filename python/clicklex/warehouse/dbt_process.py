"""The process in which `clicklex build` runs dbt, whose lock on the file lasts as long as it does.

It takes a target and the folder of its profile as arguments, and dbt's commands as a line of JSON
on standard input. It writes a line of JSON for each event, and ends if that input closes.
"""

import gc
import hashlib
import json
import os
import shutil
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from clicklex.project import PROJECT_FOLDER

PARSE_CACHE = "partial_parse.msgpack"


def main() -> None:
    gc.disable()  # dbt makes millions of long-lived objects, and this process is short.
    from dbt.cli.main import dbtRunner

    target, profiles = sys.argv[1:]
    commands = json.loads(sys.stdin.readline())
    warehouse = os.environ.pop("CLICKLEX_DB")
    cache = _cache_file(target, profiles)

    with tempfile.TemporaryDirectory(prefix="clicklex-") as scratch:
        threading.Thread(target=_end_with_parent, args=[scratch], daemon=True).start()
        options = [
            *("--project-dir", str(PROJECT_FOLDER), "--profiles-dir", profiles, "--target", target),
            *("--target-path", scratch, "--log-path", scratch),
            *("--log-level", "none", "--log-level-file", "none", "--no-write-json"),
        ]
        # Parsing sees neither the vars nor the warehouse, so one cached parse serves all builds.
        cached = ["--partial-parse-file-path", str(cache)] if cache.is_file() else []
        outcome = dbtRunner().invoke(["parse", *options, *cached])
        with suppress(OSError):  # No new parse, or no room for it: the next build parses again.
            _keep(Path(scratch, PARSE_CACHE), cache)

        os.environ["CLICKLEX_DB"] = warehouse
        manifest: Any = outcome.result
        for command in commands:
            if outcome.success:
                outcome = dbtRunner(manifest, callbacks=[_relay]).invoke([*command, *options])

    if outcome.exception:
        _send(error=str(outcome.exception))
    sys.exit(0 if outcome.success else 1)


def _end_with_parent(scratch: str) -> None:
    """Left behind, this would hold the warehouse's lock. An abrupt end loses no committed table."""
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)


def _cache_file(target: str, profiles: str) -> Path:
    """Named after the project's files, so that after an upgrade dbt parses anew, not in part."""
    patterns = ["*.yml", "macros/**/*", "models/**/*", "seeds/**/*", "tests/**/*.sql"]
    files = sorted(path for pattern in patterns for path in PROJECT_FOLDER.glob(pattern))
    states = [(path, path.stat().st_mtime_ns) for path in files]
    folder = user_cache_path("clicklex") / _digest((PROJECT_FOLDER, target, profiles))
    return folder / f"{_digest(states)}.msgpack"


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def _keep(parse: Path, cache: Path) -> None:
    """Make a parse the only cached one in its folder. It appears whole, as builds may overlap."""
    cache.parent.mkdir(parents=True, exist_ok=True)
    Path(shutil.copy(parse, f"{cache}.{os.getpid()}")).replace(cache)
    for outdated in set(cache.parent.glob("*.msgpack")) - {cache}:
        outdated.unlink()


def _relay(event: Any) -> None:
    name = event.info.name
    if name == "LogStartLine":
        _send(model=event.data.node_info.node_name, index=event.data.index, total=event.data.total)
    elif name in ("Note", "JinjaLogInfo") and event.info.level == "info":
        _send(message=event.data.msg)
    elif name == "RunResultError":
        _send(error=event.data.msg)
    elif name in ("RunningOperationCaughtError", "RunningOperationUncaughtError"):
        _send(error=event.data.exc)


def _send(**fields: object) -> None:
    os.write(sys.stdout.fileno(), json.dumps(fields).encode() + b"\n")


if __name__ == "__main__":
    main()
