"""The process in which `clicklex build` runs dbt, whose lock on the file lasts as long as it does.

It takes a target and the folder of its profile as arguments, and a command as each line of JSON on
standard input. It writes a line of JSON for each event, and ends at once if that input closes.
"""

import gc
import json
import os
import queue
import shutil
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from clicklex.errors import ClicklexError
from clicklex.ingest.versions import digest
from clicklex.project import FOR_COPY, PROJECT_FOLDER

PARSE_CACHE = "partial_parse.msgpack"


def main() -> None:
    gc.disable()  # dbt makes millions of long-lived objects, and this process is short.
    target, profiles = sys.argv[1:]
    commands: queue.Queue[list[str]] = queue.Queue()
    with tempfile.TemporaryDirectory(prefix="clicklex-") as scratch:
        threading.Thread(target=_listen, args=[commands, scratch], daemon=True).start()
        try:
            _serve(commands, target, profiles, scratch)
        except Exception as error:
            framed = f"-----\n{error}\n-----" if isinstance(error, ClicklexError) else str(error)
            _send(error=framed)
            _send(success=False)
    os._exit(0)  # Freeing dbt's objects one by one would take a third of a second.


def _serve(commands: queue.Queue[list[str]], target: str, profiles: str, scratch: str) -> None:
    from dbt.cli.main import dbtRunner

    options = [
        *("--project-dir", str(PROJECT_FOLDER), "--profiles-dir", profiles, "--target", target),
        *("--target-path", scratch, "--log-path", scratch),
        *("--log-level", "none", "--log-level-file", "none", "--no-write-json"),
    ]
    cache, warehouse = _cache_file(target, profiles), Path(os.environ["CLICKLEX_DB"])
    manifest, is_compiled = _parsed(options, cache, scratch), False
    while (command := commands.get()) != ["close"]:
        if command[0] in ("upload", "copy"):
            from clicklex.warehouse.spark_steps import run_step

            run_step(command, warehouse, target, manifest, _tell)
        else:
            # A run compiles into its manifest, and a second run would reuse some of that SQL.
            manifest = _parsed(options, cache, scratch) if is_compiled else manifest
            outcome = dbtRunner(manifest, callbacks=[_relay]).invoke([*command, *options])
            is_compiled = True
            if not outcome.success:
                raise outcome.exception or RuntimeError("dbt failed.")
        _send(success=True)
    _send(success=True)


def _parsed(options: list[str], cache: Path, scratch: str) -> Any:
    """dbt's manifest. Parsing does not see the warehouse's name, so one cache serves all builds."""
    from dbt.cli.main import dbtRunner

    warehouse = os.environ.pop("CLICKLEX_DB")
    cached = ["--partial-parse-file-path", str(cache)] if cache.is_file() else []
    outcome = dbtRunner().invoke(["parse", *options, *cached])
    os.environ["CLICKLEX_DB"] = warehouse
    if outcome.exception:
        raise outcome.exception
    with suppress(OSError):  # No new parse, or no room for it: the next build parses again.
        _keep(Path(scratch, PARSE_CACHE), cache)
    return outcome.result


def _listen(commands: queue.Queue[list[str]], scratch: str) -> None:
    """Queue the commands, and exit if the parent does, or this would keep the warehouse locked."""
    for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
        commands.put(json.loads(line))
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)


def _cache_file(target: str, profiles: str) -> Path:
    """Named after the project's files, so that after an upgrade dbt parses anew, not in part."""
    patterns = ["*.yml", "macros/**/*", "models/**/*", "tests/**/*.sql"]
    files = sorted(path for pattern in patterns for path in PROJECT_FOLDER.glob(pattern))
    states = [(str(path), path.stat().st_mtime_ns) for path in files]
    variant = target, profiles, os.environ[FOR_COPY]
    folder = user_cache_path("clicklex") / digest(str(PROJECT_FOLDER), *variant)
    return folder / f"{digest(states)}.msgpack"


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
    elif name == "RunResultError":
        _send(error=event.data.msg)


def _tell(message: str) -> None:
    _send(message=message)


def _send(**fields: object) -> None:
    os.write(sys.stdout.fileno(), json.dumps(fields).encode() + b"\n")


if __name__ == "__main__":
    main()
