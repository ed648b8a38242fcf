"""`clicklex build` with 150,000 phrases: cold, after a change, on hard logs, and under a limit.

python benchmarks/whole_build.py updates [--rows 50000000] [--cache FOLDER]
python benchmarks/whole_build.py growth [--rows 200000000]
python benchmarks/whole_build.py skew [--rows 10000000]
python benchmarks/whole_build.py people [--rows 10000000]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import duckdb

from measuring import measure, measure_build
from roll_up import run_peer
from simulated_logs import DAYS, TINY, simulated_log

SCORING_PEER = Path(__file__).with_name("peers") / "scores_with_polars.py"
# The peer knows no spoken forms or aliases, whose clicks move a few scores, and the rest hardly.
AGREEMENT = """
    select
        count(*) = count(ours.weight + peer.weight),
        bool_and(ours.word_count = peer.word_count and ours.char_count = peer.char_count),
        max(abs(ours.lm_log_prob - peer.lm_log_prob)) < 1e-9,
        quantile_cont(abs(ours.weight - peer.weight), 0.99) < 0.005,
        quantile_cont(abs(ours.diff_ratio / peer.diff_ratio - 1), 0.9) < 0.02,
        quantile_cont(abs(ours.log_diff_ratio - peer.log_diff_ratio), 0.9) < 0.02
    from phrase_scores as ours full join read_parquet(?) as peer using (phrase)
"""
# Rewrites of a log that keep its number of rows. A tenth of the rows get a query of their own.
OWN_QUERY = "case when n % 10 = 0 then query || ' q' || n else query end"
SKEWS = {
    "many rare queries": (
        f"{OWN_QUERY} as query, url",
        "each clicked where it was",
    ),
    "a hub": (
        f"{OWN_QUERY} as query, if(n % 10 = 0, 'https://hub.example/', url) as url",
        "all clicked on one URL",
    ),
    "a common word": (
        "case when hash(query) % 3 = 0 then query || ' unlisted' else query end as query, url",
        "in a third of the queries, and on no list",
    ),
    "a common phrase": (
        "case when hash(query) % 3 = 0 then query || ' the hub' else query end as query, url",
        "in a third of the queries, and on a list",
    ),
}


def cold_build(db, log, *arguments):
    db.unlink(missing_ok=True)
    return measure_build(db, "--clicks", log / "clicks", "--lists", log / "lists.csv", *arguments)


def score_with_polars(db, log, out):
    cost = measure(sys.executable, SCORING_PEER, log / "clicks", log / "lists.csv", out)
    with duckdb.connect(db, read_only=True) as warehouse:
        [checks] = warehouse.execute(AGREEMENT, [str(out)]).fetchall()
    if not all(checks):
        sys.exit(f"the scores differ: {checks}")
    return cost


def updates(cache, scratch, rows):
    log, db = simulated_log(cache, rows or 50_000_000), scratch / "ours.duckdb"
    for _ in range(2):  # The first parses the project.
        start = cold_build(db, simulated_log(cache, TINY))
    print(f"a log of {TINY:,} rows: {start}")
    print(f"cold: {cold_build(db, log)}, and {db.stat().st_size / 1e9:.1f} GB stored")

    def rebuild(change, *arguments):
        cost = measure_build(db, *arguments)
        print(f"{change}: {cost}", flush=True)
        return cost

    days = sorted((log / "clicks").iterdir())
    rebuild(f"one day in {DAYS} dropped", "--clicks", *days[:-1], "--set", "missing_logs=drop")
    daily = rebuild(f"one day in {DAYS} added", "--clicks", *days)
    for name, cost in {
        "the roll-up alone": run_peer("polars", log, scratch),
        "the same scores": score_with_polars(db, log, scratch / "peer.parquet"),
    }.items():
        print(f"  Polars, {name}: {cost}: ratio {cost.seconds / daily.seconds:.2f}", flush=True)

    rebuild("nothing changed")
    (scratch / "fixes.csv").write_text("list_name,phrase,weight\nfilms,a new film,1\n")
    rebuild("an override", "--overrides", scratch / "fixes.csv")
    rebuild("top_sites changed", "--set", "top_sites=5000")
    some_queries = "select query as phrase from queries order by hash(query) limit 10000"
    with duckdb.connect(db, read_only=True) as warehouse:
        warehouse.sql(some_queries).write_csv(str(scratch / "new.csv"))
    rebuild("a new list of 10,000", "--lists", log / "lists.csv", scratch / "new.csv")


def growth(cache, scratch, rows):
    rows, db, microseconds = rows or 200_000_000, scratch / "w.duckdb", []
    cold_build(db, simulated_log(cache, TINY))
    for size in (rows // 10, rows):
        cost = cold_build(
            db, simulated_log(cache, size, click_factor=4), "--set", "memory_limit=4GB"
        )
        with duckdb.connect(db, read_only=True) as warehouse:
            [(queries, clicks)] = warehouse.sql(
                "select count(*), sum(clicks) from queries"
            ).fetchall()
        microseconds.append(cost.seconds / size * 1e6)
        print(f"{size:,} rows, {clicks:,} clicks, {queries:,} queries: {cost}", end=", ")
        print(
            f"{microseconds[-1]:.2f} µs a row, {db.stat().st_size / 1e9:.1f} GB stored", flush=True
        )
    print(f"time for a row: {microseconds[1] / microseconds[0]:.2f} times that of the smaller")


def skew(cache, scratch, rows):
    plain, db, log = (
        simulated_log(cache, rows or 10_000_000),
        scratch / "w.duckdb",
        scratch / "skewed",
    )
    cold_build(db, simulated_log(cache, TINY))
    for name, (columns, description) in SKEWS.items():
        (log / "clicks").mkdir(parents=True)
        (log / "lists.csv").write_text((plain / "lists.csv").read_text() + "films,the hub\n")
        # One query in fifty is a question, so that the walk of the click graph has work to do.
        duckdb.sql(f"""
            select * replace (if(hash(query) % 50 = 0, 'how do i ' || query, query) as query)
            from (
                select {columns}, clicks
                from (select *, row_number() over () as n from '{plain / "clicks"}/*.parquet')
            )
        """).write_parquet(str(log / "clicks" / "log.parquet"))
        print(f"{name}, {description}: {cold_build(db, log)}", flush=True)
        shutil.rmtree(log)


def people(cache, scratch, rows):
    """The hardest case, in which every row is another person's."""
    plain, db = simulated_log(cache, rows or 10_000_000), scratch / "w.duckdb"
    cold_build(db, simulated_log(cache, TINY))
    costs = []
    for name, columns in {"without": "query, url", "with": "query, url, user_id"}.items():
        log = scratch / name
        (log / "clicks").mkdir(parents=True)
        shutil.copy(plain / "lists.csv", log)
        for day in (plain / "clicks").iterdir():
            duckdb.sql(f"""
                select {columns}
                from (select *, '{day.stem}-' || row_number() over () as user_id from '{day}')
            """).write_parquet(str(log / "clicks" / day.name))
        costs.append(cold_build(db, log, "--set", "memory_limit=4GB"))
        print(f"{name} people: {costs[-1]}", flush=True)
    print(f"{costs[1].seconds / costs[0].seconds:.2f} times as long")


def main():
    experiments = {each.__name__: each for each in (updates, growth, skew, people)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("experiment", choices=experiments)
    parser.add_argument("--rows", type=int)
    parser.add_argument("--cache", type=Path, help="Keep the simulated logs here.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(options.cache or scratch).absolute()
        experiments[options.experiment](cache, Path(scratch), options.rows)


if __name__ == "__main__":
    main()
