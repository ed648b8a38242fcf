"""Time a command, and watch the memory of all its processes."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

PROGRAMS = Path(sys.executable).parent
CLICKLEX = PROGRAMS / "clicklex"


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    cpu_seconds: float

    def __str__(self):
        return f"{self.seconds:.{1 + (self.seconds < 2)}f} s, {self.gigabytes:.1f} GB"


def measure(*command, cwd=None, **environment):
    with tempfile.TemporaryFile("w+") as output:
        started_at, cpu_before, peak = time.perf_counter(), _cpu_seconds(), 0
        process = psutil.Popen(
            command, cwd=cwd, env=os.environ | environment, stdout=output, stderr=subprocess.STDOUT
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                # Often enough to time a short command, and no load beside a long one.
                time.sleep(min(0.1, (time.perf_counter() - started_at) / 100))
        if process.wait():
            output.seek(0)
            sys.exit(f"failed: {' '.join(map(str, command))}\n{output.read()[-2000:]}")
        return Cost(time.perf_counter() - started_at, peak / 1e9, _cpu_seconds() - cpu_before)


def measure_build(db, *arguments):
    return measure(CLICKLEX, "build", "--db", db, *arguments)


def measure_simulated_build(folder):
    """Build `w.duckdb` from what a simulation has written to the folder."""
    inputs = ["--clicks", folder / "clicks", "--lists", folder / "lists.csv"]
    return measure_build(folder / "w.duckdb", *inputs)


def _cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
