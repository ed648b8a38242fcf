"""Store a small warehouse and model folder, with their answers, for later releases to open.

    python scripts/make_format_fixture.py FOLDER tests/formats/NAME.tar.xz

Run it once for each new format version. A warehouse remembers where its inputs were, so FOLDER,
which must not exist yet, should have a name that tells nothing about you.
"""

import csv
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import duckdb

from clicklex.project import PROJECT_FOLDER

TEXTS = ["who directed heat", "book a table in paris", "what is the weather in oslo"]
# Of the simulated sample, enough rows to train every part.
KEPT_ROWS = {"clicks": 7000, "lists": 400, "utterances": 150}
# Stands in for wordfreq, whose data is large and has its own licence.
FEW_WORDS = "def get_frequency_list(language): return [[]] * 200 + [['the', 'of', 'hotel']]"


def clicklex(folder, *arguments, **options):
    command = [Path(sys.executable).with_name("clicklex"), *arguments]
    return subprocess.check_output(command, cwd=folder, text=True, **options)


def write_inputs(folder):
    for name, count in KEPT_ROWS.items():
        with (PROJECT_FOLDER / "seeds" / "sample" / f"sample_{name}.csv").open() as sample:
            rows = list(csv.reader(sample))[: count + 1]
        with (folder / f"{name}.csv").open("w") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)
    (folder / "overrides.csv").write_text("list_name,phrase,weight\nfilms,Hotel,0.75\n")


def anonymous(entry):
    return entry.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def main(folder, archive):
    folder.mkdir(parents=True)
    write_inputs(folder)
    (folder / "wordfreq.py").write_text(FEW_WORDS)
    paths = os.pathsep.join([str(folder.absolute()), *sys.path])
    options = [f"--{name}={name}.csv" for name in [*KEPT_ROWS, "overrides"]]
    clicklex(folder, "build", *options, env=os.environ | {"PYTHONPATH": paths})
    for part in ["combiner", "translator", "domains", "tagger"]:
        clicklex(folder, "train", part, "--model", "model")

    with duckdb.connect(folder / "clicklex.duckdb", read_only=True) as warehouse:
        names = "select table_schema || '.' || table_name from information_schema.tables"
        row_counts = {
            name: len(warehouse.table(name)) for (name,) in warehouse.sql(names).fetchall()
        }
        weights = warehouse.sql("select list_name, phrase, weight from phrase_weights").fetchall()
    lines = clicklex(folder, "predict", "--model", "model", input="\n".join(TEXTS)).splitlines()
    answers = {"row_counts": row_counts, "weights": weights, "parses": list(map(json.loads, lines))}
    (folder / "answers.json").write_text(json.dumps(answers))

    with tarfile.open(archive, "w:xz") as packed:
        for name in ["clicklex.duckdb", "model", "answers.json"]:
            packed.add(folder / name, name, filter=anonymous)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
