"""`clicklex train translator` and `evaluate translator`, as a user runs them."""

import json
import shutil
import sys
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from clicklex.cli.main import command
from clicklex.errors import ClicklexError, FileError
from clicklex.model.folder import read_part
from clicklex.translation.evaluation import fold_splits
from clicklex.translation.tables import load_training_data
from clicklex.translation.training import TooFewPairsError
from clicklex.warehouse.connection import open_warehouse
from helpers import rows, run, with_steps, write_csv

SECRET = "zebediah"


def invoke(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def write_inputs(folder):
    """A log in which the queries with SECRET are many, but each has too few clicks to be shared."""
    clicks = []
    for n in range(40):
        for name, count in [(f"film{n}", 50), (f"{SECRET} case{n}", 4)]:
            page = f"https://films.example/{name.replace(' ', '-')}"
            clicks += [
                (f"show me the trailer for {name}", page, count),
                (f"{name} trailer", page, count),
            ]
    # Where only one side is private, the pair is too.
    clicks += [("show me the trailer for heat", "https://films.example/heat", 50)]
    clicks += [(f"{SECRET} heat trailer", "https://films.example/heat", 4)]
    given = [(f"Who directed Title{n}?", f"title{n} director") for n in range(10)]
    given.append(("what " * 101, "what"))
    tuning = [(f"who directed other{n}", f"other{n} director") for n in range(5)]
    return {
        "clicks": [str(write_csv(folder / "clicks.csv", "query,url,clicks", clicks))],
        "pairs": [str(write_csv(folder / "pairs.csv", "utterance,query", [*given, tuning[0]]))],
        "tuning_pairs": [str(write_csv(folder / "tuning.csv", "utterance,query", tuning))],
    }


@pytest.fixture
def warehouse(build_once, tmp_path):
    return Path(shutil.copy(build_once("translator", write_inputs), tmp_path))


@pytest.fixture(scope="module")
def sample(sample_warehouse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("translator")
    db = shutil.copy(sample_warehouse, folder)
    assert "simulated" in invoke("train", "translator", "--db", db, "--model", folder / "m").stderr
    return db, folder / "m"


def test_predict_gives_the_paper_s_example(sample):
    text = "I want to make a reservation for dinner in Sunnyvale"
    result = run("clicklex", "predict", "--model", sample[1], input=text)
    assert json.loads(result.stdout) == {"text": text, "query": "dinner reservation sunnyvale"}


def test_prediction_loads_nothing_that_only_training_needs(sample):
    script = "import sys, clicklex; clicklex.load(sys.argv[1]).parse('hi'); print(*sys.modules)"
    modules = set(run(Path(sys.executable).name, "-c", script, sample[1]).stdout.split())
    assert "clicklex.translation.decoder" in modules
    assert modules.isdisjoint({"sklearn", "onnxruntime", "duckdb", "pandas", "pyarrow"})


def test_the_phrase_table_is_in_the_warehouse_with_its_fingerprint(sample):
    sql = """
        select max(total), bool_and(is_current) from (
            select
                sum(query_given_utterance) as total,
                bool_and(fingerprint in (select fingerprint from clicklex_builds)) as is_current
            from learned.phrase_table
            group by utterance_phrase
        )
    """
    assert rows(sample[0], sql) == [(pytest.approx(1), True)]


@pytest.mark.parametrize("is_shared", [False, True])
def test_private_queries_stay_out_of_the_model_folder(warehouse, tmp_path, is_shared):
    private = "select count(*) from query_pairs where not is_shareable and contains(nl_query, ?)"
    assert rows(warehouse, private, SECRET) == [(40,)]
    if is_shared:  # The word does get in once the log's queries may, so the search below works.
        with with_steps(duckdb.connect(warehouse)) as connection:
            connection.execute("update queries set is_shareable = true")
    invoke("train", "translator", "--db", warehouse, "--model", tmp_path / "m")
    part = read_part(tmp_path / "m", "translator")
    assert b"film7" in part["words.txt"]
    assert any(SECRET.encode() in content for content in part.values()) == is_shared
    assert not rows(warehouse, "from learned.phrase_table where contains(query_phrase, ?)", SECRET)


def test_private_queries_do_not_change_the_model_at_all(warehouse, tmp_path):
    invoke("train", "translator", "--db", warehouse, "--model", tmp_path / "with")
    with with_steps(duckdb.connect(warehouse)) as connection:
        for table in ("queries", "query_pairs", "natural_language_queries"):
            connection.execute(f"delete from {table} where not is_shareable")
    invoke("train", "translator", "--db", warehouse, "--model", tmp_path / "without")
    assert read_part(tmp_path / "with", "translator") == read_part(
        tmp_path / "without", "translator"
    )


def test_tuning_pairs_are_tuned_on_and_never_learned(warehouse, tmp_path):
    result = invoke("train", "translator", "--db", warehouse, "--model", tmp_path / "m")
    pairs, _, tuned_on, *_ = result.stdout.splitlines()[-1].split()
    assert (pairs, tuned_on) == ("50", "5") and "your tuning pairs" in result.stderr
    assert "over 100 words in the utterance, or 30 in the query: 1." in result.stderr
    assert b"other0" not in read_part(tmp_path / "m", "translator")["words.txt"]


def test_too_few_pairs_are_counted_and_explained(warehouse, tmp_path):
    with with_steps(duckdb.connect(warehouse)) as connection:
        connection.execute("delete from translation_pairs where origin = 'mined'")
    with pytest.raises(TooFewPairsError, match=r"(?s)found 10\..*holds back 4\d.*--pairs"):
        invoke("train", "translator", "--db", warehouse, "--model", tmp_path / "m")
    assert not (tmp_path / "m").exists()


def test_a_test_file_s_figures_by_hand(warehouse, tmp_path):
    test = [
        ("Show me the trailer for Film3", "film3 trailer"),
        ("who directed up", "up"),
        ("?", "x"),
    ]
    path = write_csv(tmp_path / "test.csv", "utterance,query", test)
    result = invoke("evaluate", "translator", "--db", warehouse, "--test", path)
    assert "on 49 pairs" in result.stderr and result.stdout.startswith("2 pairs")
    sql = "select system, token_f1, exact_match, in_log from learned.translator_results"
    results = {system: figures for system, *figures in rows(warehouse, sql)}
    assert results["unchanged"] == [0.5, 0, 0.5]
    assert results["stop words dropped"] == [0.5, 0, 0]
    assert results["translator"] == pytest.approx([(1 + 2 / 3) / 2, 0.5, 0.5])


def test_folds_test_every_pair_once_and_on_a_model_that_lacks_it(warehouse):
    with open_warehouse(warehouse) as opened:
        splits = list(fold_splits(load_training_data(opened), 2))
    for data, test in splits:
        seen = data.pairs["query"].to_pylist() + data.log_queries["query"].to_pylist()
        assert set(seen).isdisjoint(test["query"].to_pylist())
    invoke("evaluate", "translator", "--db", warehouse, "--folds", 2)
    sql = "select count(*), count(distinct utterance) from learned.translations group by system"
    assert rows(warehouse, sql) == 4 * [(50, 50)]


@pytest.mark.parametrize(
    ("header", "records", "error", "message"),
    [
        ("utterance,query", [("!", "?")], FileError, "no pair"),
        ("utterance,answer", [("hi", "there")], FileError, "query"),
        (
            "utterance,query",
            [(f"show me the trailer for film{n}", "x") for n in range(40)],
            ClicklexError,
            "10 are left",
        ),
    ],
)
def test_an_unusable_test_file_gets_a_message(warehouse, tmp_path, header, records, error, message):
    path = write_csv(tmp_path / "test.csv", header, records)
    with pytest.raises(error, match=message):
        invoke("evaluate", "translator", "--db", warehouse, "--test", path)
