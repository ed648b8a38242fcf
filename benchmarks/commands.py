"""Every command but `build`, and the Python calls, at a usual size and at ten times it.

    python benchmarks/commands.py [--only show explain] [--scale 1] [--cache FOLDER]

The usual size is a million rows of log, 15,000 phrases, and 3,000 each of utterances and pairs,
all simulated. Each figure is a whole process. With --cache, the warehouses and model folders are
kept too, so `--only predict` can follow `--only train`. The first run after installing also
compiles loops, so run it twice.
"""

import argparse
import csv
import random
import re
import shlex
import sys
import tempfile
from pathlib import Path

from measuring import PROGRAMS, measure, measure_build
from simulated_logs import simulated_log

ROWS, PHRASES, UTTERANCES = 1_000_000, 15_000, 3_000
FRAMES = {
    "films": ["who directed [{}](film)", "show me the cast of [{}](film)", "is [{}](film) good"],
    "music": ["play [{}](song)", "i want to hear [{}](song) again", "who sings [{}](song)"],
    # Here a listed phrase is no name, so that the combiner has something to tell apart.
    "words": ["what does {} mean", "how do you spell {}", "say {} in french"],
}
LOAD = "import clicklex; parser = clicklex.load('model'); texts = open('texts.txt').readlines()"
COMMANDS = [
    *("--help", "show films", "explain films PHRASE", "suggest films"),
    *("export films --to txt --out out.txt", "report --out report.html"),
    *(f"train {part} --model model" for part in ("combiner", "translator", "domains", "tagger")),
    "train lists --model model",
    *(f"evaluate {part}" for part in ("lists", "translator", "domains", "tagger")),
]
CALLS = {
    "load": LOAD,
    "parse, each utterance": f"{LOAD}; [parser.parse(text) for text in texts]",
    "parse_batch": f"{LOAD}; parser.parse_batch(texts)",
}


def write_csv(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def prepare(folder, log, scale):
    """Build a warehouse in the folder, and answer with one of its phrases."""
    folder.mkdir(exist_ok=True)
    rng = random.Random(scale)
    with (log / "lists.csv").open(encoding="utf-8") as file:
        phrases = [row["phrase"] for row in csv.DictReader(file)]
    phrases = rng.sample(phrases, PHRASES * scale)
    said = [
        (domain, rng.choice(FRAMES[domain]), rng.choice(phrases))
        for domain in rng.choices(list(FRAMES), k=UTTERANCES * scale)
    ]
    texts = [re.sub(r"\[{}\]\(\w+\)", "{}", frame).format(name) for _, frame, name in said]
    if (folder / "texts.txt").exists():
        return phrases[0]
    utterances = [(frame.format(name), domain) for domain, frame, name in said]
    pairs = [(text, name) for text, (_, _, name) in zip(texts, said, strict=True)]
    measure_build(
        *(folder / "clicklex.duckdb", "--clicks", log / "clicks"),
        *("--lists", write_csv(folder / "films.csv", ["phrase"], zip(phrases))),
        *("--utterances", write_csv(folder / "said.csv", ["text", "domain"], utterances)),
        *("--pairs", write_csv(folder / "pairs.csv", ["utterance", "query"], pairs)),
    )
    # Written last, since it marks the folder as ready.
    (folder / "texts.txt").write_text("\n".join(texts), encoding="utf-8")
    return phrases[0]


def shell_lines(phrase):
    clicklex = shlex.quote(str(PROGRAMS / "clicklex"))
    commands = {each: each.replace("PHRASE", shlex.quote(phrase)) for each in COMMANDS}
    commands["predict"] = "predict --model model < texts.txt"
    return {
        **{name: f"{clicklex} {command}" for name, command in commands.items()},
        **{name: shlex.join([sys.executable, "-c", code]) for name, code in CALLS.items()},
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", default=[""], help="Commands that start with these.")
    parser.add_argument("--scale", nargs="+", type=int, default=[1, 10], choices=range(1, 11))
    parser.add_argument("--cache", type=Path, help="Keep the logs and warehouses here.")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(options.cache or scratch).absolute()
        for scale in options.scale:
            folder = cache / f"commands-{scale}"
            phrase = prepare(folder, simulated_log(cache, ROWS * scale), scale)
            print(f"{scale} times the usual size", flush=True)
            for name, line in shell_lines(phrase).items():
                if name.startswith(tuple(options.only)):
                    cost = measure("sh", "-c", line, cwd=folder, CLICKLEX_DB="clicklex.duckdb")
                    print(f"  {name}: {cost}, {cost.cpu_seconds:.2f} CPU s", flush=True)


if __name__ == "__main__":
    main()
