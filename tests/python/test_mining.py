"""Salient phrases and the walk, against the paper's formulas worked out by brute force."""

import random
from collections import Counter, defaultdict

import pytest
from scipy.stats import entropy

from helpers import rows, write_csv

THRESHOLD = 0.15


def random_log():
    draw = random.Random(0)
    queries = [f"what is topic {n}" for n in range(60)] + [f"topic {n}" for n in range(60)]
    log = {
        (query, f"https://site{page}.example/"): draw.randint(1, 3) ** 4
        for query in queries
        for page in draw.sample(range(25), draw.randint(1, 4))
    }
    # Every question also leads to a hub, none of whose many queries is likely.
    hub_queries = queries[:60] + [f"other {n}" for n in range(3000)]
    return log | {(query, "https://hub.example/"): 1 for query in hub_queries}


@pytest.fixture(scope="module")
def exact_walk(build_once):
    def inputs(folder):
        records = [(*pair, clicks) for pair, clicks in random_log().items()]
        log = write_csv(folder / "log.csv", "query,url,clicks", records)
        return {"clicks": str(log), "walk": "exact", "min_similarity": THRESHOLD}

    return build_once("exact-walk", inputs)


def similarities(log, questions, top_url_only):
    """For each question, the similarity of every keyword query that the walk reaches."""
    by_query, by_url = defaultdict(Counter), defaultdict(Counter)
    for (query, url), clicks in log.items():
        by_query[query][url] = by_url[url][query] = clicks
    found = defaultdict(Counter)
    for question in questions:
        urls = by_query[question]
        for url in sorted(urls, key=lambda url: (-urls[url], url))[: 1 if top_url_only else None]:
            step = urls[url] / urls.total() / by_url[url].total()
            for query in by_url[url].keys() - questions:
                found[question][query] += step * by_url[url][query]
    return found


def check_pairs(db, expected, threshold):
    best = {question: max(each.values()) for question, each in expected.items()}
    pairs = rows(db, "select nl_query, keyword_query, similarity from query_pairs")
    assert len(pairs) > 20
    assert {question: similarity for question, _, similarity in pairs} == pytest.approx(
        {question: similarity for question, similarity in best.items() if similarity >= threshold}
    )
    for question, query, similarity in pairs:
        assert expected[question][query] == pytest.approx(similarity)


def test_the_exact_walk_is_the_sum_over_all_urls(exact_walk):
    log = random_log()
    questions = {query for query, _ in log if query.startswith("what is")}
    check_pairs(exact_walk, similarities(log, questions, top_url_only=False), THRESHOLD)
    assert len(rows(exact_walk, "from query_pairs")) < len(questions)


def test_the_default_walk_goes_through_the_top_url(sample_warehouse):
    clicks = rows(sample_warehouse, "select query, url, clicks from query_url_clicks")
    log = {(query, url): count for query, url, count in clicks}
    questions = {row[0] for row in rows(sample_warehouse, "from natural_language_queries")}
    check_pairs(sample_warehouse, similarities(log, questions, top_url_only=True), 0.1)


def test_no_rare_query_reaches_the_translator(exact_walk):
    sql = """
        select min(clicks) from {} as pairs(one, other)
        inner join queries on queries.query in (one, other)
    """
    assert rows(exact_walk, sql.format("query_pairs"))[0][0] < 5
    assert rows(exact_walk, sql.format("translation_pairs"))[0][0] >= 5


def test_divergences_are_scipys(sample_warehouse):
    labelled = rows(sample_warehouse, "select distinct normalized, domain from utterances")
    prior = Counter(domain for _, domain in labelled)
    found = dict(rows(sample_warehouse, "select phrase, kl_divergence from salient_phrases"))
    assert "show me" in found and "who directed" not in found
    for phrase, divergence in found.items():
        counts = Counter(domain for text, domain in labelled if f" {phrase} " in f" {text} ")
        expected = entropy([counts[domain] for domain in prior], list(prior.values()))
        assert divergence == pytest.approx(expected)
