"""The two click tables in pandas: python with_pandas.py LOG_FOLDER OUT_FOLDER"""

import sys
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from clicklex.text.normalize import normalize
from rules import HOST, PLAIN, sites_of


def summed(frame, *keys):
    return frame.groupby(list(keys), as_index=False, sort=False)["clicks"].sum()


def read(path):
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    return pd.read_csv(path, sep="\t", engine="pyarrow", dtype={"query": str, "url": str})


def for_each_distinct(column, function):
    codes, distinct = column.factorize()
    return pd.array(function(distinct.tolist()), dtype=column.dtype).take(codes)


def query_url_clicks(log_folder):
    log = pd.concat(map(read, sorted(Path(log_folder).iterdir())), ignore_index=True)
    typed = summed(log, "query", "url")
    is_plain = typed["query"].str.match(PLAIN)
    others = typed[~is_plain]
    others["query"] = for_each_distinct(others["query"], lambda texts: list(map(normalize, texts)))
    by_url = summed(pd.concat([typed[is_plain], others[others["query"] != ""]]), "query", "url")

    # Arrow's own regular expressions, since `str.extract` goes row by row in Python.
    hosts = pc.extract_regex(pa.array(by_url["url"]), HOST.replace("(", "(?P<host>"))
    hosts = pc.utf8_lower(pc.struct_field(hosts, "host")).to_pandas()
    return by_url.assign(site=for_each_distinct(hosts, sites_of))


def main(log_folder, out_folder):
    by_url = query_url_clicks(log_folder)
    by_url.drop(columns="site").to_parquet(Path(out_folder, "query_url_clicks.parquet"))
    summed(by_url, "query", "site").to_parquet(Path(out_folder, "query_site_clicks.parquet"))


if __name__ == "__main__":
    main(*sys.argv[1:])
