"""The scores of `phrase_scores`, as an analyst would write them in Polars.

    python benchmarks/peers/scores_with_polars.py LOG_FOLDER LIST_CSV OUT_PARQUET

It does less than clicklex does: it checks no rows, stores no tables, and knows no spoken forms,
aliases, suggestions or trends.
"""

import hashlib
import math
import statistics
import sys
from pathlib import Path

import polars as pl
import wordfreq
from polars import col

from clicklex.text.normalize import normalize
from with_polars import CLICKS, normalized, url_clicks

MIN_CLICKS = 10
TOP_SITES = 10_000
MAX_CONTAINING_QUERIES = 100
MAX_URL_QUERIES = 20_000
MAX_PAGES = 10
PROPER_NAMES = Path(__file__).parents[2] / "seeds" / "reference" / "proper_names.csv"
SUMMED = col("votes", "logged", "share")
KANA = "[ァ-ヺ]"


def collected(frame):
    return frame.collect(engine="streaming")


def paper_scores(site_clicks, phrases):
    totals = site_clicks.group_by("site").agg(CLICKS)
    totals = totals.sort("clicks", "site", descending=[True, False]).with_row_index("rank")
    totals = totals.with_columns(
        top=pl.when(col("rank") < TOP_SITES).then("site").otherwise(pl.lit(""))
    )
    totals = totals.select("site", "top", background=CLICKS.over("top") / CLICKS)
    rows = site_clicks.join(phrases, left_on="query", right_on="phrase").join(totals, on="site")
    rows = rows.filter(CLICKS.over("query") >= MIN_CLICKS)
    ratio = CLICKS.over("top") / CLICKS / col("background")
    rows = rows.with_columns(ratio=ratio, share=col("clicks") / CLICKS.over("query"))
    return rows.group_by(phrase="query").agg(
        diff_ratio=(col("share") * col("ratio")).sum(),
        log_diff_ratio=(col("share") * col("ratio").log()).sum(),
    )


def bigrams(texts, name):
    words = (col(name) + " </s>").str.split(" ")
    previous = ("<s> " + col(name)).str.split(" ")
    return texts.lazy().select(name, word=words, previous=previous).explode("word", "previous")


def lm_log_probs(queries, phrases):
    counts = collected(bigrams(queries, "query").group_by("previous", "word").len("pair"))
    histories = counts.group_by("previous").agg(total=col("pair").sum(), kinds=pl.len())
    unigrams = counts.group_by("word").agg(single=col("pair").sum() + 1)
    rows = collected(
        bigrams(phrases, "phrase")
        .join(counts.lazy(), on=["previous", "word"], how="left")
        .join(histories.lazy(), on="previous", how="left")
        .join(unigrams.lazy(), on="word", how="left")
    ).with_columns(col("pair", "total").fill_null(0), col("kinds", "single").fill_null(1))
    unigram = col("single") / (unigrams["single"].sum() + 1)
    chance = (col("pair") + col("kinds") * unigram) / (col("total") + col("kinds"))
    return rows.group_by("phrase").agg(lm_log_prob=chance.log().sum())


def specificities(phrases):
    zipfs = {}
    for band, words in enumerate(wordfreq.get_frequency_list("en")):
        for word in words:
            zipfs.setdefault(normalize(word), 9 - band / 100)
    words = phrases.with_columns(word=col("phrase").str.split(" ")).explode("word")
    word, length = col("word"), col("word").str.len_chars()
    key = pl.when(length == 1).then(word).otherwise(word.str.replace_all("[0-9]", "0"))
    is_number = word.str.contains(r"^\d{3,}$") & ~word.str.contains(r"^(19|20)\d\d$")
    zipf = (key.replace_strict(zipfs, default=0) - is_number * (length - 1)).clip(0)
    words = words.with_columns(zipf=zipf, follows=~col("phrase").is_first_distinct())
    in_list = 1e8 * col("follows").sum().over("word") / (len(phrases) + 10_000)
    zipf = pl.min_horizontal((10 ** col("zipf") + in_list).log10(), col("zipf") + 1)
    names = pl.read_csv(PROPER_NAMES, infer_schema=False)["word"].implode()
    words = words.with_columns(surprise=9 - zipf, is_name=word.is_in(names))
    surprise = 0.3 * col("surprise").max() + 0.7 * col("surprise").sum()
    by_words = 0.9 / (1 + 0.8 * (1.5 * (4.5 - surprise)).exp())
    least = 0.55 * col("is_name").all()
    return words.group_by("phrase").agg(specificity=pl.max_horizontal(by_words, least))


def mentions(queries, phrases):
    """The most clicked queries that hold each phrase. Kana are matched letter by letter."""

    def spaced(text):
        text = text.str.replace_all(f"({KANA})", " $1 ")
        return " " + text.str.replace_all(" +", " ").str.strip_chars(" ") + " "

    phrases = phrases.with_columns(run=spaced(col("phrase")))
    runs = spaced(col("query")).str.extract_many(phrases["run"].implode(), overlapping=True)
    found = queries.lazy().with_columns(run=runs.list.unique()).explode("run")
    found = collected(found.join(phrases.lazy(), on="run").drop("run"))
    found = found.with_columns(is_exact=col("phrase") == col("query"))
    rank = col("total").rank("min", descending=True).over("phrase", "is_exact")
    found = found.filter(rank <= MAX_CONTAINING_QUERIES)
    found = found.sort("total", "query", descending=[True, False])
    return found.filter(pl.int_range(pl.len()).over("phrase", "is_exact") < MAX_CONTAINING_QUERIES)


def most_clicked(queries):
    tied = queries.filter(col("total") >= col("total").top_k(MAX_URL_QUERIES).min())
    digests = pl.Series([hashlib.md5(query.encode()).hexdigest() for query in tied["query"]])
    return tied.sort("total", digests, descending=[True, False]).head(MAX_URL_QUERIES)["query"]


def url_clues(log, queries, phrases):
    """The folders, then the words: each as rows by query, and as totals over the log."""
    background = most_clicked(queries)
    entries = most_clicked(queries.join(phrases, left_on="query", right_on="phrase"))
    pages = log.filter(col("query").is_in(pl.concat([background, entries]).implode()))
    pages = pages.sort("clicks", "url", descending=[True, False]).group_by("query").head(MAX_PAGES)
    pages = pages.with_columns(logged=col("votes") * col("query").is_in(background.implode()))
    # A page counts for one vote at most in the log at large.
    capped = col("logged") / col("logged").sum().over("url").clip(1)
    address = r"//(?:www\.|m\.)?(?<host>[^/?#:]+)/*(?<path>[^?#;]*?)/*(?:[?#;]|$)"
    parts = col("url").str.to_lowercase().str.extract_groups(address).struct.unnest()
    pages = pages.with_columns(parts, share=capped / capped.sum())
    folders = pages.with_columns(clue=col("host") + "/" + col("path").str.extract("^([^/]*/|)"))

    words = col("path").str.replace_all("_", " ").str.extract_all(r"\b[^\W\d]{3,20}\b")
    pages = pages.with_columns(clue=words.list.set_difference(col("query").str.split(" ")))
    pages = pages.filter(col("clue").list.len() > 0).with_columns(SUMMED / col("clue").list.len())
    for clues in (folders, pages.explode("clue")):
        in_log = clues.group_by("clue").agg(col("share").sum(), in_all=col("logged").sum())
        yield clues.select("query", "clue", "votes", "logged"), in_log


def by_phrase(clues, in_log, uses):
    """Each phrase's votes for each clue, beside the clue's in the log."""
    rows = uses.lazy().join(clues.lazy(), on="query").group_by("phrase", "clue")
    rows = rows.agg((col("votes") * col("worth")).sum(), col("logged").sum())
    return collected(rows.join(in_log.lazy(), on="clue"))


def compared(rows, says):
    """Each phrase's votes, lift and affinity, and the list's means of the last two."""
    total = says["say"].sum()
    rows = rows.join(says, on="phrase").with_columns(own=col("votes") * col("influence"))
    observed = (col("own").sum().over("clue") - col("own")).clip(0)
    chance = (col("share") * (1 - col("logged") / col("in_all")).clip(0)).fill_nan(0)
    lift = (observed + 0.03) / ((total - col("say")) * chance + 0.03)
    bonus = 5 * observed / total * (10 * (1 - col("share"))).clip(upper_bound=1)
    both = col("lift", "affinity")
    scores = (
        rows.with_columns(lift=lift, affinity=lift + bonus)
        .group_by("phrase")
        .agg(
            (both * col("votes")).sum() / col("votes").sum(), col("votes").sum(), col("say").first()
        )
    )
    return scores, scores.select((both * col("say")).sum() / col("say").sum()).row(0, named=True)


def site_clues(log, site_clicks):
    pages = collected(log.lazy().group_by("url", "site").agg(col("votes").sum()))
    in_log = pages.group_by(clue="site").agg(
        in_all=col("votes").sum(), share=col("votes").clip(upper_bound=1).sum()
    )
    clues = site_clicks.select("query", "votes", clue="site", logged="votes")
    return clues, in_log.with_columns(col("share") / col("share").sum())


def weights(log, site_clicks, queries, phrases):
    specificity, uses = specificities(phrases), mentions(queries, phrases)
    coverage = min(1, 2 * uses["phrase"].n_unique() / len(phrases))
    inside = (col("total") / (col("total") + 3) * ~col("is_exact")).sum().over("phrase")
    worth = 0.8 * coverage * col("specificity") ** 2 / (inside + 0.5)
    uses = uses.join(specificity, on="phrase")
    uses = uses.select("phrase", "query", worth=pl.when("is_exact").then(1).otherwise(worth))

    def says(influence, frame):
        return frame.select("phrase", influence=influence, say=influence * col("votes"))

    sites = by_phrase(*site_clues(log, site_clicks), uses)
    votes = sites.group_by("phrase").agg(col("votes").sum()).join(specificity, on="phrase")
    scores, means = compared(sites, says(col("specificity"), votes))
    fit = pl.max_horizontal(col(name) / mean for name, mean in means.items()).clip(upper_bound=1)
    said = says(col("specificity") * fit**2, scores.join(specificity, on="phrase"))
    kinds = [sites, *(by_phrase(*clues, uses) for clues in url_clues(log, queries, phrases))]
    kinds = [compared(rows, said) for rows in kinds if len(rows)]

    margins = pl.concat(
        scores.with_columns((col(name).clip(0.5) / math.sqrt(means[name])).log() for name in means)
        for scores, means in kinds
    )
    margins = margins.group_by("phrase").agg(
        (col("lift", "affinity") * col("votes")).sum() / col("votes").sum()
    )
    mean_affinity = statistics.geometric_mean(means["affinity"] for _, means in kinds)
    total = said["say"].sum()
    certainty = min(max((mean_affinity - 1.2) / 1.3, 0), 1) * total / (total + 2)
    against = certainty * pl.max_horizontal("lift", "affinity").clip(upper_bound=0)
    evidence = pl.when(col("affinity") > 0).then("affinity").otherwise(against).fill_null(0)
    trust = (col("votes") / (col("votes") + 0.2)).fill_null(0)
    odds = (col("specificity") / (1 - col("specificity"))).log()
    log_odds = (1 - 0.9 * trust.clip(0.5) * coverage) * odds + 5 * trust * evidence
    return (
        specificity.join(votes.drop("specificity"), on="phrase", how="left")
        .join(margins, on="phrase", how="left")
        .select("phrase", weight=1 / (1 + (-log_odds).exp()))
    )


def main(log_folder, list_file, out):
    entries = pl.read_csv(list_file, infer_schema=False)
    entries = entries.with_columns(normalized=normalized(col("phrase")))
    phrases = entries.select(phrase="normalized").unique()

    log = collected(url_clicks(log_folder)[0])
    queries = collected(log.lazy().group_by("query").agg(total=CLICKS))
    votes = col("clicks") / (col("total") + 3)
    log = collected(log.lazy().join(queries.lazy(), on="query").with_columns(votes=votes))
    site_clicks = collected(log.lazy().group_by("query", "site").agg(CLICKS, col("votes").sum()))

    for scores in (
        paper_scores(site_clicks, phrases),
        lm_log_probs(queries, phrases),
        weights(log, site_clicks, queries, phrases),
    ):
        entries = entries.join(scores, left_on="normalized", right_on="phrase", how="left")
    entries.with_columns(
        word_count=col("normalized").str.count_matches(" ") + 1,
        char_count=col("normalized").str.len_chars(),
    ).write_parquet(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
