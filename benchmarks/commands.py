"""Every command and Python call, at a usual size and at ten times it.

    python benchmarks/commands.py [--user shop] [--only show explain] [--scale 1] [--cache FOLDER]

Both users are simulated, and have a million rows of log at the usual size. The shop has 100,000
items, whose titles and brands are its lists, and no labels. The bot has 15,000 phrases, and 3,000
each of utterances and pairs. Each figure is a whole process. With --cache, the warehouses and model
folders are kept, so `--only predict` can follow `--only train`. The first run after installing also
compiles loops, so run it twice.
"""

import argparse
import csv
import random
import re
import shlex
import tempfile
from itertools import product
from pathlib import Path

import duckdb

from measuring import PROGRAMS, measure
from simulated_logs import simulated_log
from simulated_shop import simulated_shop

ROWS, ITEMS, PHRASES, UTTERANCES = 1_000_000, 100_000, 15_000, 3_000
FRAMES = {
    "films": ["who directed [{}](film)", "show me the cast of [{}](film)", "is [{}](film) good"],
    "music": ["play [{}](song)", "i want to hear [{}](song) again", "who sings [{}](song)"],
    # Here a listed phrase is no name, so that the combiner has something to tell apart.
    "words": ["what does {} mean", "how do you spell {}", "say {} in french"],
}
LOAD = "import clicklex; parser = clicklex.load('model'); texts = open('texts.txt').readlines()"
OPEN = "import clicklex; warehouse = clicklex.open('clicklex.duckdb')"


def command_lines(*commands):
    return {each: f"clicklex {each}" for each in commands}


def python_lines(start, *calls):
    return {each: shlex.join(["python", "-c", f"{start}; {each}"]) for each in calls}


ANSWERS = {
    "predict": "clicklex predict --model model < texts.txt",
    **python_lines(LOAD, "parser.parse(texts[0])", "list(map(parser.parse, texts))"),
    **python_lines(LOAD, "parser.parse_batch(texts)"),
}


def write_csv(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def shop(folder, cache, scale):
    """Write a shop's inputs, and give its shell lines by name."""
    source = simulated_shop(cache, ITEMS * scale, ROWS * scale)
    log = duckdb.read_parquet(str(source / "clicks" / "day-00.parquet"))
    texts = [query for (query,) in log.select("query").limit(UTTERANCES * scale).fetchall()]
    (folder / "texts.txt").write_text("\n".join(texts), encoding="utf-8")
    [(brand,)] = duckdb.read_csv(source / "catalog.csv").select("brand").limit(1).fetchall()
    write_csv(folder / "fixes.csv", ["list_name", "phrase", "weight"], [["brand", brand, 0]])
    inputs = ["--clicks", str(source / "clicks"), "--catalog", str(source / "catalog.csv")]
    inputs += ["--set", "catalog_lists=brand,title", "--overrides", "none"]
    return {
        "build": f"clicklex build --full-refresh {shlex.join(inputs)}",
        **command_lines("build --overrides fixes.csv", "diff", "show brand", "suggest brand"),
        **command_lines(f"explain brand {brand}", "aliases brand", "report --out report.html"),
        **command_lines("export brand --to csv", "export --to synonyms"),
        **python_lines(OPEN, "warehouse.weights()", "warehouse.sql('from query_entities')"),
        **python_lines(OPEN, "warehouse.sql('from query_categories')"),
        **command_lines("train --model model"),
        **ANSWERS,
    }


def bot(folder, cache, scale):
    """Write a bot's inputs, and give its shell lines by name."""
    log, rng = simulated_log(cache, ROWS * scale), random.Random(scale)
    with (log / "lists.csv").open(encoding="utf-8") as file:
        phrases = rng.sample([row["phrase"] for row in csv.DictReader(file)], PHRASES * scale)
    said = [
        (domain, rng.choice(FRAMES[domain]), rng.choice(phrases))
        for domain in rng.choices(list(FRAMES), k=UTTERANCES * scale)
    ]
    texts = [re.sub(r"\[{}\]\(\w+\)", "{}", frame).format(name) for _, frame, name in said]
    (folder / "texts.txt").write_text("\n".join(texts), encoding="utf-8")
    write_csv(folder / "films.csv", ["phrase"], zip(phrases))
    utterances = [(frame.format(name), domain) for domain, frame, name in said]
    write_csv(folder / "said.csv", ["text", "domain"], utterances)
    pairs = [(text, name) for text, (_, _, name) in zip(texts, said, strict=True)]
    write_csv(folder / "pairs.csv", ["utterance", "query"], pairs)
    inputs = "--lists films.csv --utterances said.csv --pairs pairs.csv"
    parts = ("combiner", "translator", "domains", "tagger", "lists")
    return {
        "build": f"clicklex build --full-refresh {inputs} --clicks {shlex.quote(f'{log}/clicks')}",
        **command_lines("show films", f"explain films {shlex.quote(phrases[0])}", "suggest films"),
        **command_lines("export films --to txt", "report --out report.html"),
        **command_lines(*(f"train {part} --model model" for part in parts)),
        **command_lines(*(f"evaluate {part}" for part in parts[1:])),
        **command_lines("evaluate --model model --test said.csv"),
        **ANSWERS,
    }


def main():
    users = {each.__name__: each for each in (shop, bot)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--user", nargs="+", default=list(users), choices=users)
    parser.add_argument("--only", nargs="+", default=[""], help="Commands that start with these.")
    parser.add_argument("--scale", nargs="+", type=int, default=[1, 10], choices=range(1, 11))
    parser.add_argument("--cache", type=Path, help="Keep the logs and warehouses here.")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(options.cache or scratch).absolute()
        environment = {"CLICKLEX_DB": "clicklex.duckdb", "PATH": str(PROGRAMS)}
        for user, scale in product(options.user, options.scale):
            folder = cache / f"commands-{user}-{scale}"
            folder.mkdir(exist_ok=True)
            print(f"the {user}, at {scale} times the usual size", flush=True)
            for name, line in users[user](folder, cache, scale).items():
                if name.startswith(tuple(options.only)):
                    cost = measure("/bin/sh", "-c", line, cwd=folder, **environment)
                    print(f"  {name}: {cost}, {cost.cpu_seconds:.2f} CPU s", flush=True)


if __name__ == "__main__":
    main()
