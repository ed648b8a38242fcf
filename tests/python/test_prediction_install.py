"""The install for prediction alone gives the same answers, with only what it asks for."""

import json
import subprocess
import sys
import tarfile
import tomllib
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import pytest
from packaging.requirements import Requirement
from scipy.sparse import coo_array

import clicklex
from clicklex.domains import sparse_matrix
from clicklex.domains.training import train_classifier
from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.project import PROJECT_FOLDER
from clicklex.text.tokens import tokenize

WHOLE, PREDICTION = (
    tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    for folder in (PROJECT_FOLDER, PROJECT_FOLDER / "predict")
)
TEXTS = ["Who directed The Dark Knight?", "book a table at wagamamma", "stop it", "👎", ""]


def needed_by(requirements):
    for each in map(Requirement, requirements):
        if not each.marker or each.marker.evaluate({"extra": ""}):
            yield (found := distribution(each.name))
            yield from needed_by(found.requires or [])


def test_it_asks_for_the_versions_that_the_whole_does():
    assert set(PREDICTION["dependencies"]) < set(WHOLE["dependencies"])
    assert PREDICTION["optional-dependencies"].items() < WHOLE["optional-dependencies"].items()
    assert all(PREDICTION[key] == WHOLE[key] for key in ("scripts", "requires-python"))


@pytest.mark.parametrize("count", [0, 300])
def test_the_product_without_scipy_is_scipys(monkeypatch, count):
    monkeypatch.setattr(sparse_matrix, "HAS_SCIPY", False)
    monkeypatch.setattr(sparse_matrix, "PRODUCTS_PER_BLOCK", 50)
    draw = np.random.default_rng(0)
    values, weights = draw.random(count), draw.random((9, 4))
    rows, columns = draw.integers(1, 20, count), draw.integers(0, 9, count)
    ours = sparse_matrix.SparseMatrix(values, rows, columns, (21, 9)) @ weights
    assert ours == pytest.approx(coo_array((values, (rows, columns)), (21, 9)) @ weights)


@pytest.mark.slow
def test_it_is_small_and_answers_as_the_whole_does(tmp_path):
    site = tmp_path / "site"
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--target", site]
    install = [sys.executable, "-m", "pip", "install", *options, PROJECT_FOLDER / "predict"]
    subprocess.run(install, check=True)
    files = {file for each in needed_by(PREDICTION["dependencies"]) for file in each.files}
    paths = [*site.rglob("*"), *(Path(file.locate()) for file in files)]
    assert sum(path.stat().st_size for path in paths if path.is_file()) < 370e6
    tops = {file.parts[0]: file.dist for file in files if file.parts[0] != ".."}
    for name, owner in tops.items():
        (site / name).symlink_to(owner.locate_file(name))

    def command(*arguments):
        # -S hides every other installed package.
        program = [sys.executable, "-S", site / "bin" / "clicklex", *arguments]
        text, environment = "\n".join([*TEXTS, ""]), {"PYTHONPATH": str(site)}
        return subprocess.run(
            program, input=text, env=environment, capture_output=True, encoding="utf-8"
        )

    with tarfile.open(max(PROJECT_FOLDER.glob("tests/formats/*.tar.xz"))) as archive:
        archive.extractall(tmp_path, filter="data")
    examples = [Example(tokenize(text), text) for text in TEXTS[:3]]
    for kind in ("linear", "stumps"):
        train_classifier(examples, Lexicon.empty(), [kind]).save(tmp_path / kind)
    for name in ("model", "linear", "stumps"):
        done = command("predict", "--model", tmp_path / name)
        assert done.returncode == 0, done.stderr
        expected = json.dumps(clicklex.load(tmp_path / name).parse_batch(TEXTS))
        answers = f"[{','.join(done.stdout.splitlines())}]"
        assert json.loads(answers, parse_float=float) == json.loads(
            expected, parse_float=lambda number: pytest.approx(float(number), abs=1e-4)
        )
    assert "predict" in command("--help").stdout
    assert "needs the whole of clicklex" in command("train", "--model", "x").stderr
