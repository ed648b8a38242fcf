"""Run dbt in a process of its own, on the project that comes with this package."""

import json
import os
import re
import subprocess
import sys
import textwrap
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from clicklex.errors import ClicklexError, FileError
from clicklex.project import ALREADY_INGESTED, FOR_COPY, PROJECT_FOLDER
from clicklex.warehouse.database import IN_USE

# As the macro `framed` writes it, inside dbt's own account of where it happened.
USER_MESSAGE = re.compile(r"-----\n(.*?)\n\s*-----", re.DOTALL)
JAVA_FRAME = re.compile(r"\n\s+(at \S+\(.*\)|\.\.\. \d+ more)(?=\n|$)")
FULL_DISK = re.compile(
    "No space left on device|Disk quota exceeded|File too large|max_temp_directory_size"
)
OUT_OF_MEMORY = "Out of Memory"
KILLED = -9

Listener = Callable[[str], None]


class Target(NamedTuple):
    """An output of the profile `clicklex`, in a folder's profiles.yml or else in our own."""

    name: str = "duckdb"
    profiles_folder: str | None = None


class Dbt:
    """A dbt that has been started for one warehouse file, and waits for commands."""

    def __init__(
        self,
        db: Path,
        target: Target,
        on_step: Listener,
        on_message: Listener,
        is_for_copy: bool = False,
    ) -> None:
        self._db, self._on_step, self._on_message = db, on_step, on_message
        # Settings meant for the user's own dbt projects are not meant for this one.
        environment = {
            name: text
            for name, text in os.environ.items()
            if not name.startswith("DBT_") or name.startswith("DBT_ENV_")
        }
        environment[FOR_COPY] = "1" if is_for_copy else ""
        profiles = target.profiles_folder or str(PROJECT_FOLDER)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "clicklex.warehouse.dbt_process", target.name, profiles],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**environment, "CLICKLEX_DB": str(db), ALREADY_INGESTED: "1", "PYTHONUTF8": "1"},
            umask=0o077,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(BrokenPipeError):
            self.process.__exit__(None, None, None)  # It ends at once when its input closes.

    def run(self, *command: str, verb: str = "Building") -> None:
        """Run one of dbt's commands, or `upload` or `copy` for Spark."""
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):  # Its output says why.
            self.process.stdin.write(json.dumps(command).encode() + b"\n")
            self.process.stdin.flush()
        errors, last_output = [], ""
        for line in self.process.stdout:
            if not line.startswith(b'{"'):
                last_output = line.decode(errors="replace").strip()
            elif "model" in (event := json.loads(line)):
                self._on_step("{verb} {model} ({index} of {total})".format(verb=verb, **event))
            elif "message" in event:
                self._on_message(event["message"])
            elif "error" in event:
                errors.append(event["error"])
            elif event["success"]:
                return
            else:
                break
        status = self.process.wait()
        ending = f"dbt ended with status {status}. {last_output}"
        raise explained(
            self._db, errors[0] if errors else OUT_OF_MEMORY if status == KILLED else ending
        )

    def finish(self) -> None:
        """Let dbt close the warehouse, whose lock it holds for as long as it lives."""
        self.run("close")
        self.process.wait()


def explained(db: Path, cause: str) -> ClicklexError:
    """What DuckDB, Spark or dbt said, as the user can act on it."""
    if framed := USER_MESSAGE.search(cause):
        return ClicklexError(textwrap.dedent(framed[1]))
    if full_disk := FULL_DISK.search(cause):
        return FileError(db, f"cannot be written ({full_disk[0]}). Free some space.")
    if "Could not set lock" in cause:
        return FileError(db, IN_USE)
    if OUT_OF_MEMORY in cause:
        remedy = "Give it more memory, or --set memory_limit to what is really free."
        return ClicklexError(f"The build ran out of memory, or was killed. {remedy}")
    return ClicklexError(f"The build failed. {JAVA_FRAME.sub('', cause)}")
