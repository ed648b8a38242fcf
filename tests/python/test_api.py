"""The class Warehouse, and the same results from the commands with --json."""

import json
import re
import shutil
import sys
import tarfile
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from click.testing import CliRunner

import clicklex
from clicklex.cli.main import command
from clicklex.cli.summary import print_summary
from clicklex.exports import export_list
from clicklex.model.folder import part_names
from clicklex.project import PROJECT_FOLDER
from clicklex.warehouse.connection import open_warehouse
from helpers import rows, run

FORMATS = Path(__file__).parents[1] / "formats"
PYTHON = Path(sys.executable).name


def as_json(db, *arguments):
    arguments = [*map(str, arguments), "--json", "--db", str(db)]
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout, parse_constant=pytest.fail)


def commands_of(group, path=()):
    for name in group.list_commands(None):
        each = group.get_command(None, name)
        if hasattr(each, "list_commands"):
            yield from commands_of(each, (*path, name))
        else:
            yield (*path, name), each


@pytest.fixture
def warehouse(sample_warehouse, tmp_path):
    return clicklex.open(shutil.copy(sample_warehouse, tmp_path))


def test_weights_are_the_views_rows_best_first(warehouse):
    sql = "select phrase, weight from phrase_weights where list_name = 'films'"
    films = warehouse.weights("FILMS")
    assert dict(zip(films["phrase"], films["weight"], strict=True)) == dict(
        rows(warehouse.path, sql)
    )
    assert films["weight"].is_monotonic_decreasing
    assert set(warehouse.weights()["list_name"]) == {"films", "restaurants"}


def test_sql_takes_frames_and_values_and_only_reads(warehouse):
    mine = pd.DataFrame({"phrase": ["Hotel", "Zzyzx"]})
    sql = "select phrase, $text as text from phrase_weights join mine using (phrase)"
    found = warehouse.sql(sql, mine=mine, text="'; --")
    assert found.to_dict("list") == {"phrase": ["Hotel"], "text": ["'; --"]}
    with pytest.raises(duckdb.Error, match="read-only"):
        warehouse.sql("delete from queries")


def test_the_file_is_locked_only_inside_a_block(warehouse):
    def can_be_written():
        code = "import duckdb, sys; duckdb.connect(sys.argv[1])"
        return run(PYTHON, "-c", code, warehouse.path).returncode == 0

    warehouse.weights("films")
    with pytest.raises(clicklex.ClicklexError, match="no list named"):
        warehouse.weights("flims")
    assert can_be_written()
    with warehouse.connected():
        assert not can_be_written()
    assert can_be_written()


def test_a_block_and_a_handle_take_each_others_calls(warehouse):
    with open_warehouse(warehouse.path) as held:
        assert isinstance(held, clicklex.Warehouse)
        assert held.export("films", to="txt") == export_list(warehouse, "films", "txt")
        assert held.drop_combiner()["dropped"] == []  # That one writes.
        assert held.connection.sql("select count(*) from lists").fetchall() == [(2,)]
        with pytest.raises(clicklex.ClicklexError, match="is open in another program"):
            warehouse.drop_combiner()


@pytest.mark.parametrize(
    "stored", sorted(FORMATS.glob("warehouse-[12]-*")), ids=lambda path: path.name
)
@pytest.mark.slow
def test_an_older_warehouse_has_todays_shape(stored, warehouse, tmp_path):
    with tarfile.open(stored) as archive:
        archive.extractall(tmp_path / "old", filter="data")
    old = clicklex.open(tmp_path / "old" / "clicklex.duckdb")
    untouched = old.path.read_bytes()
    assert list(old.weights("films")) == list(warehouse.weights("films"))
    assert list(old.suggest("films")) == list(warehouse.suggest("films"))
    assert old.summary()["lists"][0].keys() == warehouse.summary()["lists"][0].keys()
    print_summary(old.summary())
    assert old.path.read_bytes() == untouched

    old.drop_combiner()
    assert "combiner" not in set(old.weights()["source"])
    [threshold] = old.train_combiner(slots={"restaurants": None})["lists"]["threshold"]
    films = old.weights("films")
    assert "combiner" in set(films["source"])
    assert films["is_kept"].equals(films["weight"] >= threshold)


def test_opening_what_is_not_there_fails_at_once(tmp_path):
    with pytest.raises(clicklex.ClicklexError, match="no such warehouse"):
        clicklex.open(tmp_path / "none.duckdb")
    assert not list(tmp_path.iterdir())


def test_every_command_with_results_takes_json():
    without = [
        path
        for path, each in commands_of(command)
        if not any("--json" in option.opts for option in each.params)
    ]
    assert without in ([], [("ingest",)])


def test_json_has_what_the_methods_give(warehouse, tmp_path):
    db, films = warehouse.path, warehouse.weights("films")
    shown = as_json(db, "show", "films", "-n", 2)
    assert [row["phrase"] for row in shown] == films["phrase"].iloc[[0, 1, -2, -1]].tolist()
    assert list(shown[0]) == list(films.columns)
    suggested = [row["phrase"] for row in as_json(db, "suggest", "films", "-n", 3)]
    assert suggested == warehouse.suggest("films")["phrase"][:3].tolist()
    assert as_json(db, "explain", "films", "hotel") == warehouse.explain("films", "hotel")

    export = as_json(db, "export", "films", "--to", "txt")
    assert export["content"].encode() == warehouse.export("films", to="txt").content
    assert export["kept"] == len(export["content"].splitlines())
    report = as_json(db, "report", "--out", tmp_path / "report.html")
    assert report["bytes"] == Path(report["out"]).stat().st_size


def test_an_evaluation_takes_a_frame_and_gives_what_json_does(warehouse, tmp_path):
    texts = ["who directed [the dark knight](film)", "book a hotel", "play [Zzyzx](film)"]
    test = pd.DataFrame({"text": texts, "domain": "a"})
    slots = {"restaurants": None}
    scores = warehouse.evaluate_lists(test, slots=slots)["scores"].set_index("score_name")
    assert scores.loc["weight", ["precision", "recall"]].tolist() == [1, 0.5]

    test.to_csv(tmp_path / "test.csv", index=False)
    options = ["--test", tmp_path / "test.csv", "--slot", "restaurants="]
    printed = as_json(warehouse.path, "evaluate", "lists", *options)
    assert [row["f1"] for row in printed["scores"]] == scores["f1"].tolist()
    assert printed["lists"][0]["slots"] == ["film"]


@pytest.mark.parametrize(
    "arguments", ["show films", "explain films hotel", "suggest films", "export films --to txt"]
)
def test_quick_commands_import_no_data_frames(sample_warehouse, arguments):
    program = Path(sys.executable).with_name("clicklex")
    result = run(PYTHON, "-X", "importtime", program, *arguments.split(), "--db", sample_warehouse)
    assert result.returncode == 0
    assert not re.search(r"\| +(pandas|numpy|pyarrow)$", result.stderr, re.MULTILINE)


def test_training_everything_skips_what_has_no_material(warehouse, tmp_path):
    with warehouse.connected(write=True):
        warehouse.sql("delete from utterance_slots; delete from translation_pairs")
        warehouse.sql("delete from entry_names")
        warehouse.sql("delete from utterances where line > 100")
    result = as_json(warehouse.path, "train", "--model", tmp_path / "model")
    assert list(result["trained"]) == ["domains"]
    assert list(result["skipped"]) == ["combiner", "translator", "tagger"]
    assert part_names(tmp_path / "model") == ["domains", "lists"]

    with warehouse.connected(write=True):
        warehouse.sql("delete from utterances; update catalog_items set category = null")
    with pytest.raises(clicklex.ClicklexError, match=r"(?s)nothing to train on.*No domains"):
        warehouse.train(tmp_path / "other")


@pytest.mark.slow
def test_training_everything_gives_a_parser(warehouse, tmp_path):
    result = warehouse.train(tmp_path / "model")
    assert list(result["trained"]) == ["combiner", "translator", "tagger", "domains"]
    parse = clicklex.load(tmp_path / "model").parse("who directed the dark knight")
    assert parse["entities"][0]["value"] == "the dark knight"
    assert {"domain", "query"} < set(parse)


@pytest.mark.slow
def test_a_handle_sees_builds_by_others(tmp_path):
    db = tmp_path / "w.duckdb"
    clicks = pd.DataFrame({"query": ["heat"], "url": "https://imdb.com/heat", "clicks": 12})
    first = clicklex.build(db, clicks=clicks, lists={"films": ["Heat"]})
    assert first.weights("films")["clicks"].tolist() == [12]

    clicklex.build(db, clicks=clicks.assign(clicks=30))
    assert first.weights("films")["clicks"].tolist() == [30]
    summary = json.loads(
        run("clicklex", "build", "--set", "min_clicks=7", "--json", "--db", db).stdout
    )
    assert summary["settings"]["min_clicks"] == 7
    assert summary["lists"] == first.summary()["lists"]


@pytest.mark.slow
def test_the_manuals_python_runs(tmp_path):
    page = (PROJECT_FOLDER / "docs/python.md").read_text("utf-8")
    code = "".join(re.findall(r"(?s)```python\n(.*?)```", page))
    result = run(PYTHON, "-c", code, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert "The Dark Knight" in (tmp_path / "films.txt").read_text()
