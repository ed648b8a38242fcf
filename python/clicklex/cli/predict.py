"""`clicklex predict`."""

import codecs
import json
import sys
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import cast

import click

import clicklex

BYTES_AT_ONCE = 1 << 16
# JSON leaves these as they are, but some readers take them for the end of a line.
LINE_BREAKS = {ord(character): f"\\u{ord(character):04x}" for character in "\x85\u2028\u2029"}


@click.command("predict")
# Not from `options`, which needs DuckDB.
@click.option("--model", type=click.Path(path_type=Path), required=True, help="The model folder.")
@click.option("--json", is_flag=True, expose_value=False, help="Has no effect: answers are JSON.")
def command(model: Path) -> None:
    """Read a text from each line of standard input, and write a line of JSON for it."""
    parser = clicklex.load(model)
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for lines in _waiting_lines():
        answers = "\n".join(map(encode, parser.parse_batch(lines)))
        print(answers if answers.isascii() else answers.translate(LINE_BREAKS), flush=True)


def _waiting_lines() -> Iterator[list[str]]:
    """Batch the lines that have arrived, without keeping an interactive caller waiting."""
    decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
    stdin = cast(BufferedReader, sys.stdin.buffer)
    unfinished: list[str] = []
    while received := stdin.read1(BYTES_AT_ONCE):
        finished, line_break, rest = decoder.decode(received).rpartition("\n")
        if line_break:
            yield [line.removesuffix("\r") for line in "".join([*unfinished, finished]).split("\n")]
            unfinished.clear()
        unfinished.append(rest)
    if last := "".join(unfinished) + decoder.decode(b"", final=True):
        yield [last]
