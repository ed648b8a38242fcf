"""Build a warehouse: `dbt run`, on the project that comes with this package."""

import json
import os
import re
import subprocess
import sys
import textwrap
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from clicklex.errors import ClicklexError, FileError
from clicklex.inputs import request as requests
from clicklex.warehouse.connection import DEFAULT_WAREHOUSE, connect

# As the macro `stop` frames it, inside dbt's own account of where it happened.
USER_MESSAGE = re.compile(r"-----\n(.*)\n\s*-----", re.DOTALL)

Listener = Callable[[str], None]


def build(
    db: Path | str = DEFAULT_WAREHOUSE,
    named: Mapping[str, Any] | None = None,
    on_step: Listener = lambda step: None,
    on_message: Listener = lambda message: None,
    full_refresh: bool = False,
) -> None:
    """Bring every table up to date or, with `full_refresh`, read and build everything again.

    `named` holds inputs and settings, which replace the remembered ones.
    """
    db, named = Path(db).absolute(), named or {}
    # What can be seen at once should not wait for dbt to start.
    requests.updated({}, named)
    if not db.parent.is_dir():
        raise FileError(db.parent, "no such folder for the warehouse")
    if db.exists():
        connect(db, write=True).close()

    # Settings meant for the user's own dbt projects are not meant for this one.
    environment = {name: text for name, text in os.environ.items() if not name.startswith("DBT_")}
    flags = ["--full-refresh"] if full_refresh else []
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "clicklex.warehouse.dbt_process", *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**environment, "CLICKLEX_DB": str(db), "PYTHONUTF8": "1"},
    ) as process:
        assert process.stdin and process.stdout
        with process.stdin:
            text = json.dumps(named, default=os.fspath, ensure_ascii=False)
            process.stdin.write(text.encode(errors="surrogateescape"))
        errors, last_output = [], ""
        for line in process.stdout:
            if not line.startswith(b'{"'):
                last_output = line.decode(errors="replace").strip()
            elif "model" in (event := json.loads(line)):
                on_step("Building {model} ({index} of {total})".format(**event))
            elif "message" in event:
                on_message(event["message"])
            else:
                errors.append(event["error"])

    if errors and (framed := USER_MESSAGE.search(errors[0])):
        raise ClicklexError(textwrap.dedent(framed[1]))
    if process.returncode:
        cause = (
            errors[0] if errors else f"dbt ended with status {process.returncode}. {last_output}"
        )
        raise ClicklexError(f"The build failed. {cause}")
