"""Spark's tables against DuckDB's. Spark is slow to start, so one run of it serves every test."""

import json
import math
import os
import random
import shutil
import unicodedata
from itertools import zip_longest
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.parquet
import pytest

import clicklex
import test_catalog
from clicklex.ingest import database
from clicklex.project import PROJECT_FOLDER
from clicklex.warehouse.build import build
from clicklex.warehouse.dbt_runner import Target
from helpers import execute, model_names, rows, run, write_csv, write_lines
from test_log_layouts import write_every_layout
from test_normalize import CASES
from test_sites import TRICKY_URLS

pytest.importorskip("dbt.adapters.spark", reason="needs the extra `spark`")
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("spark")]

SAMPLE = PROJECT_FOLDER / "seeds" / "sample"
VIEWS = ["phrase_weights", "query_site_probabilities", "query_entities", "query_categories"]
SPARK = Target("spark")
# The table has another name on each engine, its lines are in no order, and the hashes differ.
UNLIKE = {"stg_logs": "version", "stg_click_table": "file, line", "rejected_rows": "file, line"}
UNLIKE |= {"stg_files": "file", "input_row_counts": "file"}
TRAPS = ["it's ${java:user.home} \\ %s {{ 1 }}", "null", "2020-01-01", " ".join("a" * 999)]
RULES = ["nlu:", "- intent: films", "  examples: |", "    - play [Dune](film)"]
RULES += ["- regex: year", "  examples: |", "    - \\d{4}"]
# With a few thousand rows, compiling code and planning for size take longer than the work.
SMALL_SPARK = """
    spark.master local[2]
    spark.sql.shuffle.partitions 1
    spark.sql.adaptive.enabled false
    spark.sql.codegen.wholeStage false
    spark.sql.codegen.factoryMode NO_CODEGEN
    spark.sql.constraintPropagation.enabled false
    spark.sql.ui.explainMode simple
    spark.driver.defaultJavaOptions -XX:TieredStopAtLevel=1 \\
        -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC
"""


def messy_texts(rng):
    """Java 17 knows Unicode 13, so the random characters are of an earlier version."""
    known = [c for c in map(chr, range(1, 0x3100)) if unicodedata.ucd_3_2_0.category(c) != "Cn"]
    pools = [known, known[:800], " aΣσςİı'+#&\n\u0301"]
    mixed = ["".join(rng.choice(rng.choice(pools)) for _ in range(6)) for _ in range(400)]
    return [*CASES, *TRAPS, *mixed]


def write_inputs(folder):
    rng = random.Random(0)
    texts = messy_texts(rng)
    urls = [*TRICKY_URLS, "https://imdb.com/" + "a/" * 4000, "%ff", "http://ΟΔΟΣ.gr/İ", "ΟΔΟΣ/1"]
    logs = write_every_layout(folder)["clicks"]
    messy = {
        "query": texts,
        "url": [urls[number % len(urls)] for number in range(len(texts))],
        "clicks": [*(rng.randrange(30) for _ in texts[1:]), -1],
    }
    pyarrow.parquet.write_table(pa.table(messy), logs / "messy.parquet")
    crawled = ["up", "Дюна", "how do i peel a mango", "peel mango"]
    pages = [
        (query, f"https://fruit.org/{len(query) > 5}/{n}", n)
        for query in crawled
        for n in range(12)
    ]
    write_csv(logs / "pages.csv", "query,url,rank", pages)
    days = [(f"2026-03-0{1 + n % 5}", "rain", f"https://sky.org/{n}", 3) for n in range(9)]
    burst = ("2026-03-02", "fog", "https://sky.org/", 900)
    write_csv(logs / "days.csv", "date,query,url,clicks", [*days, burst])
    write_csv(logs / "days-again.csv", "date,query,url,clicks", days[::5])
    write_csv(logs / "robot.csv", "query,url,clicks", [("smog", "https://sky.org/", 10**6)])
    visits = [
        (f"2026-03-0{1 + n % 4}", n % 25, "Mist" * (1 + n % 2), "sky.org/a") for n in range(60)
    ]
    write_csv(logs / "people.csv", "date,user_id,query,url", visits)
    table = {
        "Query": ["Heat", "Heat", "up", *["hail"] * 20],
        "url": [7, 7, 8, *[9] * 20],
        "clicks": [2.0, 3.0, 0.5, *[1.0] * 20],
        "user_id": [None, None, None, *map(str, range(20))],
        "date": ["2026-03-04"] * 23,
    }
    pyarrow.parquet.write_table(pa.table(table), folder / "table.parquet")
    database.create_file(folder / "clicklex.duckdb")
    execute(
        folder / "clicklex.duckdb",
        "create table log as from read_parquet(?)",
        str(folder / "table.parquet"),
    )
    pair = [("Who's in Amélie?", "amelie cast")]
    override = [("FILMS", "hotel", 1, ""), ("films", TRAPS[0], 0.25, ""), ("films", "up", 1, "Uп")]
    write_csv(logs / "shop.csv", "query,sku,clicks", test_catalog.CLICKS)
    items = [*test_catalog.CATALOG, ("42", "", "ΟΔΟΣ İ", "")]
    items += [(f"thing-{n}", f"Drimble Thing {n}", f"kind {n}", "Drimble") for n in range(21)]
    brands = write_csv(folder / "brands.csv", "phrase,id,aliases", test_catalog.BRANDS)
    return {
        "clicks": [logs, SAMPLE / "sample_clicks.csv"],
        "lists": [
            SAMPLE / "sample_lists.csv",
            brands,
            write_lines(folder / "Ёж.txt", [*CASES, *TRAPS]),
        ],
        "utterances": [SAMPLE / "sample_utterances.csv", write_lines(folder / "nlu.yml", RULES)],
        "catalog": write_csv(folder / "catalog.csv", "sku,title,category,brand", items),
        "catalog_lists": "title",
        "overrides": write_csv(folder / "fixes.csv", "list_name,phrase,weight,alias", override),
        "pairs": write_csv(folder / "pairs.csv", "utterance,query", pair),
        "clicks_table": "log",
        "window_days": 4000,
        "split_sites": "google.com",
        "top_sites": 150,
        "background_queries": 1000,
        "min_shared_clicks": 20,
    }


@pytest.fixture(scope="module")
def built(build_once):
    """A copy of the warehouse that was built again on Spark."""
    db = build_once("spark", write_inputs)
    found = SimpleNamespace(folder=db.parent, duckdb=db, spark=db.parent / "a folder" / "w.duckdb")
    clicklex.open(db).train_combiner()
    build(db, full_refresh=True)
    found.spark.parent.mkdir()
    shutil.copy(db, found.spark)
    (found.folder / "spark-defaults.conf").write_text(SMALL_SPARK)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_CONF_DIR", str(found.folder))
        patch.chdir(found.spark.parent)
        build(
            found.spark, {"clicks_table": f"parquet.`{found.folder}/table.parquet`"}, target=SPARK
        )
        yield found


@pytest.fixture(scope="module")
def asked(built):
    """What else Spark holds and does, asked in one session since each takes long to start."""
    bad = pa.table({"query": ["a"], "url": ["b"], "clicks": ["many"]})
    pyarrow.parquet.write_table(bad, built.folder / "bad.parquet")
    script = Path(__file__).with_name("ask_spark.py")
    environment = {**os.environ, "CLICKLEX_DB": str(built.spark)}
    done = run("python", script, built.folder, *VIEWS, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads((built.folder / "answers.json").read_text())


def unequal_rows(ours, theirs):
    """A few of them. Sums of floats depend on their order, so the last digits may differ."""

    def place(row):
        exact = [value for value in row if not isinstance(value, float)]
        return repr(exact), [round(value, 7) for value in row if isinstance(value, float)]

    def is_same(a, b):
        are_floats = isinstance(a, float) and isinstance(b, float)
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-11) if are_floats else a == b

    pairs = zip_longest(sorted(ours, key=place), sorted(theirs, key=place), fillvalue=())
    return [(a, b) for a, b in pairs if len(a) != len(b) or not all(map(is_same, a, b))][:2]


def test_every_model_is_equal(built):
    assert model_names(built.spark) == model_names(built.duckdb)
    names = [name for name in model_names(built.duckdb) if name != "log"]
    stored = {path.name for path in Path(f"{built.spark}.spark").glob("tables/main*.db/*")}
    views = {name for (name,) in rows(built.duckdb, "select view_name from duckdb_views()")}
    assert views >= set(names) - stored >= set(VIEWS)
    # The copy must not rest on the file's own sources, which `--copy-only` may not have.
    assert not rows(built.spark, "from duckdb_views() where view_name = 'overrides'")

    differences = {}
    for name in names:
        select = (
            f"select * exclude ({UNLIKE[name]}) from {name}" if name in UNLIKE else f"from {name}"
        )
        if name == "notices":
            select += " where not regexp_matches(notice, '^(log|parquet[.].*): ')"
        ours, theirs = (rows(db, select) for db in (built.duckdb, built.spark))
        if not ours:
            differences[name] = "is empty, so it proves nothing"
        elif unequal := unequal_rows(ours, theirs):
            differences[name] = unequal
    assert differences == {}


@pytest.mark.parametrize("view", VIEWS)
def test_sparks_own_views_are_equal_and_have_the_combiners_scores(built, asked, view):
    columns = [row[0] for row in rows(built.duckdb, f"describe {view}")]
    theirs = [tuple(map(record.get, columns)) for record in asked[view]]
    assert unequal_rows(rows(built.duckdb, f"from {view}"), theirs) == []
    assert view != "phrase_weights" or any("combiner" in row for row in theirs)


def test_the_commands_work_on_the_copy(built, tmp_path):
    explain = ["explain", "films", "Hotel", "--db"]
    explained = run("clicklex", *explain, built.spark).stdout
    assert explained == run("clicklex", *explain, built.duckdb).stdout != ""
    db = shutil.copy(built.spark, tmp_path)
    trained = run("clicklex", "train", "combiner", "--db", db, "--model", tmp_path / "model")
    assert trained.returncode == 0, trained.stderr
    assert rows(db, "from phrase_weights where list_name = 'films' and source = 'combiner'")


def test_a_table_is_a_log_with_its_people(built):
    found = "select query, clicks, is_shareable from queries where query in ('hail', 'mist')"
    assert sorted(rows(built.spark, found)) == [("hail", 20, True), ("mist", 30, True)]
    assert rows(
        built.spark, "select clicks from query_url_clicks where (query, url) = ('heat', '7')"
    ) == [(5,)]


def test_a_bad_table_stops_the_build_and_leaves_the_last_clicks(built, asked):
    assert "1 of its 1 rows cannot be used" in asked["error"]
    assert [(asked["clicks"],)] == rows(built.spark, "select sum(clicks) from query_url_clicks")


def test_rows_reach_a_cluster_inside_statements(built, asked):
    stored = rows(built.spark, "select phrase from raw.list_rows where phrase is not null")
    assert sorted(asked["phrases"]) == sorted(phrase for (phrase,) in stored)


def test_inputs_and_the_target_are_remembered(built):
    memory = dict(rows(built.spark, "from raw.memory"))
    assert json.loads(memory["request"])["min_shared_clicks"] == 20
    assert Target(*json.loads(memory["target"])) == SPARK


def test_sparks_files_are_in_one_folder_beside_the_warehouse(built):
    names = sorted(path.name for path in built.spark.parent.iterdir())
    assert names == ["w.duckdb", "w.duckdb.spark"]
