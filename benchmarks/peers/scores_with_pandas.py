"""The scores of `phrase_scores`, as an analyst would write them in pandas.

    python benchmarks/peers/scores_with_pandas.py LOG_FOLDER LIST_CSV OUT_PARQUET

It is written to be fair: it groups the raw rows first, normalises each distinct query and looks up
each distinct host once, and is vectorised wherever pandas allows. It does less than clicklex does:
it checks no rows, stores no tables, and knows no spoken forms or suggestions.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import wordfreq
from publicsuffixlist import PublicSuffixList

from clicklex.text.normalize import normalize

MIN_CLICKS = 10
TOP_SITES = 10_000
MAX_CONTAINING_QUERIES = 100


def mapped(column, function):
    distinct = column.unique()
    return column.map(pd.Series([function(value) for value in distinct], index=distinct))


def read_log(folder):
    frames = [
        pd.read_parquet(path)
        if path.suffix == ".parquet"
        else pd.read_csv(path, sep="\t", keep_default_na=False, dtype={"query": str, "url": str})
        for path in sorted(Path(folder).iterdir())
    ]
    log = pd.concat(frames, ignore_index=True)
    log = log.groupby(["query", "url"], as_index=False, sort=False)["clicks"].sum()
    log["query"] = mapped(log["query"], normalize)
    log = log[log["query"] != ""]
    log = log.groupby(["query", "url"], as_index=False, sort=False)["clicks"].sum()
    hosts = log["url"].str.extract(r"//([^/?#:]+)", expand=False).str.lower()
    log["site"] = mapped(hosts, PublicSuffixList().privatesuffix).fillna(hosts)
    log["votes"] = log["clicks"] / (log.groupby("query", sort=False)["clicks"].transform("sum") + 3)
    return log


def paper_scores(site_clicks, phrases):
    totals = site_clicks.groupby("site", as_index=False)["clicks"].sum()
    top = totals.sort_values(["clicks", "site"], ascending=[False, True])["site"].head(TOP_SITES)
    rows = site_clicks.assign(
        site=site_clicks["site"].where(site_clicks["site"].isin(top), "other")
    )
    background = rows.groupby("site")["clicks"].sum() / rows["clicks"].sum()

    rows = rows[rows["query"].isin(phrases)]
    rows = rows.assign(total=rows.groupby("query")["clicks"].transform("sum"))
    rows = rows[rows["total"] >= MIN_CLICKS]
    ratio = rows["site"].map(
        rows.groupby("site")["clicks"].sum() / rows["clicks"].sum() / background
    )
    share = rows["clicks"] / rows["total"]
    terms = pd.DataFrame({"diff_ratio": share * ratio, "log_diff_ratio": share * np.log(ratio)})
    return terms.groupby(rows["query"]).sum()


def bigrams(texts):
    words = (texts + " </s>").str.split().explode()
    previous = words.groupby(level=0).shift(fill_value="<s>")
    return pd.DataFrame({"previous": previous, "word": words})


def lm_log_probs(queries, phrases):
    counts = bigrams(queries).value_counts(sort=False).rename("pair")
    histories = counts.groupby("previous").agg(["sum", "size"])
    unigrams = counts.groupby("word").sum() + 1
    rows = bigrams(phrases).join(counts, on=["previous", "word"]).join(histories, on="previous")
    rows = rows.fillna({"pair": 0, "sum": 0, "size": 1})
    unigram = rows["word"].map(unigrams).fillna(1) / (unigrams.sum() + 1)
    logs = np.log((rows["pair"] + rows["size"] * unigram) / (rows["sum"] + rows["size"]))
    return logs.groupby(level=0).sum().set_axis(phrases)


def specificities(phrases):
    zipfs = {}
    for band, words in enumerate(wordfreq.get_frequency_list("en")):
        for word in words:
            zipfs.setdefault(normalize(word), 9 - band / 100)
    words = phrases.str.split().explode()
    words = words.where(words.str.len() == 1, words.str.replace("[0-9]", "0", regex=True))
    surprise = (9 - words.map(zipfs).fillna(0)).groupby(level=0).sum()
    return (1 / (1 + (7 / surprise) ** 4)).set_axis(phrases)


def mentions(queries, phrases):
    wanted, found = set(phrases), set()
    first_words = {phrase.split()[0] for phrase in wanted}
    for query in queries.tolist():
        words = query.split()
        for start, word in enumerate(words):
            if word in first_words:
                for end in range(start + 1, len(words) + 1):
                    if (run := " ".join(words[start:end])) in wanted:
                        found.add((run, query))
    return pd.DataFrame(found, columns=["phrase", "query"])


def weights(log, site_clicks, queries, phrases):
    pages = log.groupby(["site", "url"], sort=False)["votes"].sum()
    capped = pages.clip(upper=1).groupby("site").sum()
    log_votes, share = pages.groupby("site").sum(), capped / capped.sum()
    specificity = specificities(phrases)

    rows = mentions(queries, phrases)
    rows["total"] = rows["query"].map(site_clicks.groupby("query", sort=False)["clicks"].sum())
    rows = rows.sort_values(["total", "query"], ascending=[False, True])
    rows = rows.groupby(["phrase", rows["phrase"] == rows["query"]]).head(MAX_CONTAINING_QUERIES)
    rows = rows.merge(site_clicks, on="query")
    rows["exact"] = rows["votes"].where(rows["phrase"] == rows["query"], 0)
    rows["inside"] = rows["votes"] - rows["exact"]
    rows = rows.groupby(["phrase", "site"], as_index=False)[["exact", "inside"]].sum()
    inside = rows.groupby("phrase")["inside"].transform("sum")
    rows["votes"] = rows["exact"] + rows["phrase"].map(specificity) * rows["inside"] / (
        inside + 0.5
    )

    total = rows["votes"].sum()
    observed = (rows.groupby("site")["votes"].transform("sum") - rows["votes"]).clip(lower=0)
    others = 1 - (rows["exact"] + rows["inside"]) / rows["site"].map(log_votes)
    expected = total * rows["site"].map(share) * others.clip(lower=0)
    rows["pull"] = rows["votes"] * ((observed + 0.1) / (expected + 0.1) + 5 * observed / total)

    sums = rows.groupby("phrase")[["votes", "exact", "pull"]].sum().reindex(phrases)
    evidence = 5 * np.log(
        sums["pull"] / sums["votes"] / (1.2 * np.sqrt(rows["pull"].sum() / total))
    )
    say = sums["exact"] * specificity
    prior = specificity * ((say / (1 + np.exp(-evidence))).sum() + 30) / (say.sum() + 30)
    trust = (sums["votes"] / (sums["votes"] + 0.2)).fillna(0)
    log_odds = (1 - trust) * np.log(prior / (1 - prior)) + trust * evidence.fillna(0)
    return 1 / (1 + np.exp(-log_odds))


def main(log_folder, list_file, out):
    entries = pd.read_csv(list_file, dtype=str, keep_default_na=False)
    entries["normalized"] = mapped(entries["phrase"], normalize)
    phrases = entries["normalized"].drop_duplicates().reset_index(drop=True)

    log = read_log(log_folder)
    site_clicks = log.groupby(["query", "site"], as_index=False, sort=False)[
        ["clicks", "votes"]
    ].sum()
    scores = paper_scores(site_clicks, phrases).reindex(phrases)

    queries = site_clicks["query"].drop_duplicates().reset_index(drop=True)
    scores["word_count"] = scores.index.str.count(" ") + 1
    scores["char_count"] = scores.index.str.len()
    scores["lm_log_prob"] = lm_log_probs(queries, phrases)
    scores["weight"] = weights(log, site_clicks, queries, phrases)
    entries.join(scores, on="normalized").to_parquet(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
