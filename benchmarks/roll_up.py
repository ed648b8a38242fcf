"""From a log to `query_url_clicks` and `query_site_clicks`, beside Polars, PySpark and pandas.

    python benchmarks/roll_up.py [--rows 1000000 10000000 50000000] [--cache FOLDER]

Each tool runs as a process of its own, and every peer's tables must equal ours. A tool's fixed
start is its time on a log of 3,000 rows. The peers check no rows, and keep nothing for later.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

import duckdb

from clicklex.project import PROJECT_FOLDER
from measuring import PROGRAMS, measure
from simulated_logs import TINY, simulated_log

PEERS = ["polars", "spark", "pandas"]
TABLES = {"query_url_clicks": "query, url, clicks", "query_site_clicks": "query, site, clicks"}


def run_dbt(log, scratch):
    """The same paths each time, so that dbt keeps its parse of the project, as for a user."""
    db, link = scratch / "ours.duckdb", scratch / "log"
    db.unlink(missing_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(log / "clicks")
    return measure(
        *(PROGRAMS / "dbt", "run", "--select", "+query_site_clicks"),
        *("--vars", json.dumps({"clicks": str(link)})),
        *("--target-path", scratch / "target", "--log-path", scratch / "target"),
        cwd=PROJECT_FOLDER,
        CLICKLEX_DB=str(db),
    )


def run_peer(name, log, scratch):
    out = scratch / name
    out.mkdir()
    script = Path(__file__).with_name("peers") / f"with_{name}.py"
    cost = measure(sys.executable, script, log / "clicks", out, cwd=out)
    with duckdb.connect(scratch / "ours.duckdb", read_only=True) as ours:
        for table, columns in TABLES.items():
            path = out / f"{table}.parquet"
            theirs = f"'{path / '*.parquet' if path.is_dir() else path}'"
            checksum = f"select count(*), sum(hash(hash({columns}))) from "
            if ours.sql(checksum + table).fetchall() != ours.sql(checksum + theirs).fetchall():
                sys.exit(f"{name} has another {table}")
    shutil.rmtree(out)
    return cost


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", nargs="+", type=int, default=[10**6, 10**7, 5 * 10**7])
    parser.add_argument("--formats", nargs="+", default=["parquet", "tsv.gz"])
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--cache", type=Path, help="Keep the simulated logs here.")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        cache = (options.cache or scratch).absolute()
        tiny = simulated_log(cache, TINY)
        run_dbt(tiny, scratch)
        starts = {"clicklex": run_dbt(tiny, scratch).seconds}
        starts |= {name: run_peer(name, tiny, scratch).seconds for name in options.peers}
        print("fixed starts:", ", ".join(f"{name} {s:.1f} s" for name, s in starts.items()))

        for rows in options.rows:
            for file_format in options.formats:
                log = simulated_log(cache, rows, file_format)
                ours = run_dbt(log, scratch)
                print(f"{rows:,} rows of {file_format}\n  clicklex {ours}", flush=True)
                for name in options.peers:
                    theirs = run_peer(name, log, scratch)
                    net = (theirs.seconds - starts[name]) / (ours.seconds - starts["clicklex"])
                    ratios = (
                        f"{theirs.seconds / ours.seconds:.2f}, and {net:.2f} without the starts"
                    )
                    print(f"  {name} {theirs}: ratio {ratios}", flush=True)


if __name__ == "__main__":
    main()
