import csv
import subprocess
import sys
from pathlib import Path

import duckdb


def rows(db, sql, *parameters):
    with duckdb.connect(db, read_only=True) as connection:
        return connection.execute(sql, parameters).fetchall()


def write_csv(path, header, records):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(","), *records])
    return path


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def run(program, *arguments, **options):
    """Run one of the environment's commands, as a user would."""
    command = [Path(sys.executable).with_name(program), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
