"""A warehouse that is built again does only what has changed, and equals a fresh one."""

import os
import random

import duckdb
import pytest

from clicklex.ingest.memory import duckdb_limits
from clicklex.warehouse.build import build
from helpers import dbt, execute, model_names, rows, tables, write_csv, write_lines

pytestmark = pytest.mark.slow

WORDS = ["heat", "Heat!", "dune", "up", "rain", "how do i", "cast", "ДЮНА", "?", "rocky 2"]
SETTINGS = {
    "min_clicks": [1, 30, "none"],
    "top_sites": [2, "none"],
    "background_queries": [5, "none"],
    "site_level": ["host", "path", "category", "none"],
    "split_sites": ["s1.org", "none"],
    "min_shared_clicks": [1, 40],
    "language": ["de", "none"],
    "window_days": [2, "none"],
    "public_logs": ["all", "none"],
    "walk": ["exact", "none"],
    "min_similarity": [0.01, "none"],
}


def phrase(rng):
    return " ".join(rng.sample(WORDS, rng.randint(1, 3)))


def write_log(path, rng):
    urls = [f"https://www.s{rng.randrange(6)}.org/{rng.randrange(4)}" for _ in range(300)]
    if rng.random() < 0.3:
        pages = [(query, url, n) for query in WORDS for n, url in enumerate(rng.sample(urls, 12))]
        return write_csv(path, "query,url,rank", pages)
    if rng.random() < 0.5:
        day = rng.randint(1, 4)
        visits = [(f"2026-03-0{day + n % 2}", n % 40, phrase(rng), u) for n, u in enumerate(urls)]
        return write_csv(path, "date,user_id,query,url", visits)
    log = [(phrase(rng), url, rng.randrange(9)) for url in urls]
    return write_csv(path, "query,url,clicks", [*log, ("bad", urls[0], -1)])


def first_inputs(folder):
    rng = random.Random(0)
    for name in ("logs", "lists"):
        (folder / name).mkdir()
    for day in range(3):
        write_log(folder / "logs" / f"{day}.csv", rng)
    write_lines(folder / "lists" / "films.txt", ["Heat", "Dune", "Up", "Rocky II"])
    return {"clicks": folder / "logs", "lists": folder / "lists", "missing_logs": "drop"}


def change_something(folder, rng):
    """Change a file, or answer with a setting or an input to name."""
    logs = sorted((folder / "logs").iterdir())
    match rng.choice(["add", "setting"] * 3 + ["drop", "rewrite", "rename", "list", "catalog"]):
        case "drop" if len(logs) > 1:
            rng.choice(logs).unlink()
        case "add" | "drop":
            write_log(folder / "logs" / f"{rng.random()}.csv", rng)
        case "rewrite":
            write_log(rng.choice(logs), rng)
        case "rename":
            rng.choice(logs).rename(folder / "logs" / f"{rng.random()}.csv")
        case "list":
            name = rng.choice(["films", "songs"])
            write_lines(folder / "lists" / f"{name}.txt", [phrase(rng) for _ in range(9)])
        case "catalog":
            items = [(f"https://www.s1.org/{n}", rng.choice("ab")) for n in range(4)]
            return {"catalog": write_csv(folder / "catalog.csv", "url,category", items)}
        case "setting":
            name = rng.choice(list(SETTINGS))
            return {name: rng.choice(SETTINGS[name])}
    return {}


@pytest.mark.parametrize("seed", range(int(os.environ.get("CLICKLEX_TEST_SEEDS", 1))))
def test_any_sequence_of_changes_ends_as_a_fresh_build(seed, tmp_path):
    rng, request = random.Random(seed), first_inputs(tmp_path)
    build(tmp_path / "kept.duckdb", request)
    for _ in range(5):
        named = {}
        for _ in range(rng.randint(1, 3)):
            named |= change_something(tmp_path, rng)
        build(tmp_path / "kept.duckdb", named)
        request |= named

    build(tmp_path / "fresh.duckdb", request)
    names = model_names(tmp_path / "fresh.duckdb")
    assert tables(tmp_path / "kept.duckdb", names) == tables(tmp_path / "fresh.duckdb", names)


def rebuilt_by(db, named=None, **options):
    built_at = "select model, built_at from clicklex_versions"
    before = set(rows(db, built_at))
    build(db, named, **options)
    return {model for model, _ in set(rows(db, built_at)) - before}


def test_only_what_depends_on_a_change_is_built_again(tmp_path):
    db = tmp_path / "w.duckdb"
    build(db, first_inputs(tmp_path))
    assert rebuilt_by(db, {"memory_limit": "2GB"}) == set()

    rebuilt = rebuilt_by(db, {"top_sites": 2})
    assert {"sites", "site_ratios", "phrase_scores"} <= rebuilt
    assert not rebuilt & {"query_url_clicks", "query_site_clicks", "queries", "phrase_queries"}

    write_lines(tmp_path / "lists" / "songs.txt", ["Rain"])
    rebuilt = rebuilt_by(db)
    assert {"phrase_queries", "phrase_scores"} <= rebuilt
    assert not rebuilt & {"stg_logs", "query_url_clicks", "query_site_clicks", "query_pairs"}

    fixes = write_csv(tmp_path / "fixes.csv", "list_name,phrase,weight", [("films", "Up", 0)])
    builds = rows(db, "from clicklex_builds")
    assert rebuilt_by(db, {"overrides": fixes}) == set()
    assert len(rows(db, "from clicklex_builds")) == len(builds) + 1
    assert rows(db, "select phrase from phrase_weights where source = 'override'") == [("Up",)]

    execute(db, "drop table phrase_scores")
    assert {"stg_logs", "query_pairs"} <= rebuilt_by(db, full_refresh=True)


def test_added_logs_are_merged_into_the_totals(tmp_path):
    db, request = tmp_path / "kept.duckdb", first_inputs(tmp_path)
    header, page = "query,url,clicks,category", "https://a.org/"
    write_csv(tmp_path / "logs" / "a.csv", header, [("Heat", page, 2, "b"), ("up", page, 1, "")])
    build(db, request)
    # Only a merge would leave this row as it is.
    with duckdb.connect(db) as connection:
        connection.execute(
            "insert into query_url_clicks values ('marker', '/', 1, 0, null, null, 0, 1);"
            "insert into query_bigrams values ('<s>', 'hail', 7)"
        )

    added = [
        ("HEAT", page, 5, "a"),
        ("Heat", page, 1, ""),
        ("Up", page, 1, "c"),
        ("é", page, 4, ""),
    ]
    write_csv(tmp_path / "logs" / "b.csv", header, added)
    build(db)
    totals = "select query, clicks, category from query_url_clicks where url in (?, '/') order by 1"
    assert rows(db, totals, page) == [
        ("e", 4, None),
        ("heat", 8, "a"),
        ("marker", 1, None),
        ("up", 2, "c"),
    ]

    bigrams = "select word, occurrences from query_bigrams where word in ('hail', 'e') order by 1"
    assert rows(db, bigrams) == [("e", 1), ("hail", 7)]

    (tmp_path / "logs" / "a.csv").unlink()
    build(db)
    assert rows(db, totals, page) == [("e", 4, None), ("heat", 6, "a"), ("up", 1, "c")]


def test_a_dry_run_loses_nothing(tmp_path):
    db = tmp_path / "w.duckdb"
    build(db, first_inputs(tmp_path))
    with duckdb.connect(db) as connection:
        score = "select 'films', 'heat', 0.25, null"
        connection.execute(f"insert into learned.combiner_scores {score}")
    build(db, full_refresh=True)
    before = tables(db)

    result = dbt(db, "run", "--empty")
    assert result.returncode == 0, result.stdout
    build(db)
    assert tables(db) == before


@pytest.mark.parametrize(
    ("named", "machine", "memory"),
    [
        (None, 10e9, (6e9 - 450e6) * 0.7),
        ("4GB", 64e9, (4e9 - 450e6) * 0.7),
        (None, 1.5e9, (1.5e9 - 450e6) * 0.7),
        ("2.5 GiB", 64e9, (2.5 * 2**30 - 450e6) * 0.7),
        ("64GB", 2e9, (2e9 - 450e6) * 0.7),
    ],
)
def test_duckdb_gets_a_part_of_the_memory_limit(named, machine, memory):
    assert duckdb_limits(named, machine)["memory"] == pytest.approx(memory)
