import csv
import os
import subprocess
import sys
from pathlib import Path

import duckdb

from clicklex.project import PROJECT_FOLDER

PUBLIC_TABLES = [
    "query_url_clicks", "query_site_clicks", "background_distribution", "site_distributions",
    "site_ratios", "phrase_scores", "phrase_evidence", "list_suggestions", "phrase_weights",
]  # fmt: skip


def rows(db, sql, *parameters):
    with duckdb.connect(db, read_only=True) as connection:
        return with_steps(connection).execute(sql, parameters).fetchall()


def execute(db, sql, *parameters):
    with duckdb.connect(db) as connection:
        with_steps(connection).execute(sql, parameters)


def override(db, list_name, phrase, weight):
    """Set an override as a build would, or with None take it away."""
    execute(
        db, "delete from raw.override_rows where (list_name, phrase) = (?, ?)", list_name, phrase
    )
    if weight is not None:
        row = "select 0 as file_id, 1 as line, $1 as list_name, $2 as phrase, $3 as weight"
        execute(db, f"insert into raw.override_rows by name {row}", list_name, phrase, weight)
        spelling = "select $1, normalize($1) except from raw.override_spellings"
        execute(db, f"insert into raw.override_spellings {spelling}", phrase)


def with_steps(connection):
    """A connection that finds the steps by their bare names too."""
    if connection.sql("from duckdb_schemas() where schema_name = 'main_steps'").fetchall():
        connection.execute("set search_path = 'main,main_steps'")
    return connection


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


def model_names(db):
    """Every table and view that a model makes."""
    query = "select table_name from information_schema.tables where table_schema like 'main%'"
    names = rows(db, query)
    return sorted(name for (name,) in names if not name.startswith("clicklex_"))


def tables(db, names=PUBLIC_TABLES):
    """Sums of floats depend on their order, so the last digits are left out."""
    with with_steps(duckdb.connect(db, read_only=True)) as connection:
        return {
            name: sorted(
                (tuple(round(v, 9) if isinstance(v, float) else v for v in row) for row in found),
                key=repr,
            )
            for name in names
            for found in [connection.execute(f"select * from {name}").fetchall()]
        }


def dbt(db, *arguments):
    folders = ["--target-path", db.parent / "target", "--log-path", db.parent / "logs"]
    environment = {**os.environ, "CLICKLEX_DB": str(db)}
    return run("dbt", *arguments, *folders, cwd=PROJECT_FOLDER, env=environment)
