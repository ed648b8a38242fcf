"""Time a command, and watch the memory of all its processes."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

PROGRAMS = Path(sys.executable).parent


class Cost(NamedTuple):
    seconds: float
    gigabytes: float

    def __str__(self):
        return f"{self.seconds:.{1 + (self.seconds < 2)}f} s, {self.gigabytes:.1f} GB"


def measure(*command, cwd=None, **environment):
    with tempfile.TemporaryFile("w+") as output:
        started_at, peak = time.perf_counter(), 0
        process = psutil.Popen(
            command, cwd=cwd, env=os.environ | environment, stdout=output, stderr=subprocess.STDOUT
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(0.1)
        if process.wait():
            output.seek(0)
            sys.exit(f"failed: {' '.join(map(str, command))}\n{output.read()[-2000:]}")
        return Cost(time.perf_counter() - started_at, peak / 1e9)


def measure_build(db, *arguments):
    return measure(PROGRAMS / "clicklex", "build", "--db", db, *arguments)
