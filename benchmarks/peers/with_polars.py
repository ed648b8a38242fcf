"""The two click tables in streaming Polars: python with_polars.py LOG_FOLDER OUT_FOLDER"""

import sys
from pathlib import Path

import polars as pl

from rules import FOLDS, HOST, PLAIN, RULES, sites_of

CLICKS = pl.col("clicks").sum()


def normalized(text):
    text = text.str.replace_many(FOLDS).str.to_lowercase()
    for pattern, replacement in RULES:
        text = text.str.replace_all(pattern, replacement.replace("\\1", "${1}"))
    return text.str.strip_chars(" ").str.normalize("NFC")


def url_clicks(log_folder):
    """The clicks of each normalised query and URL: lazily with their sites, and without."""
    files = sorted(Path(log_folder).iterdir())
    if files[0].suffix == ".parquet":
        log = pl.scan_parquet(files)
    else:
        schema = {"query": pl.String, "url": pl.String, "clicks": pl.Int64}
        log = pl.scan_csv(files, separator="\t", quote_char=None, schema=schema)
    typed = log.group_by("query", "url").agg(CLICKS).collect(engine="streaming").lazy()

    spellings = (
        typed.select("query")
        .filter(~pl.col("query").str.contains(PLAIN))
        .unique()
        .with_columns(normalized=normalized(pl.col("query")))
    )
    by_url = (
        typed.join(spellings, on="query", how="left")
        .with_columns(query=pl.coalesce("normalized", "query"))
        .filter(pl.col("query") != "")
        .group_by("query", "url")
        .agg(CLICKS)
        .with_columns(host=pl.col("url").str.extract(HOST))
        .collect(engine="streaming")
    )
    hosts = by_url["host"].unique()
    sites = pl.LazyFrame({"host": hosts, "site": sites_of(hosts.str.to_lowercase())})
    return by_url.lazy().join(sites, on="host").drop("host"), by_url.drop("host")


def main(log_folder, out_folder):
    with_sites, by_url = url_clicks(log_folder)
    by_url.write_parquet(Path(out_folder, "query_url_clicks.parquet"), compression="lz4")
    by_site = with_sites.group_by("query", "site").agg(CLICKS)
    by_site.sink_parquet(Path(out_folder, "query_site_clicks.parquet"), compression="lz4")


if __name__ == "__main__":
    main(*sys.argv[1:])
