"""Click features: the stored log against brute force, and classifiers that use it."""

import random
import re
import shutil
from dataclasses import replace

import duckdb
import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.metrics import accuracy_score, f1_score

import clicklex
from clicklex.cli.main import command
from clicklex.domains.click_features.features import (
    FORM_WIDTH,
    NO_PART_IN_LOG,
    NOT_IN_LOG,
    ORIGINAL,
    TRANSFORMED,
    TRANSLATED,
    ClickFeatures,
)
from clicklex.domains.click_features.logged_queries import STEPS, LoggedQueries, fingerprints_of
from clicklex.domains.click_features.stock_words import StockWords
from clicklex.domains.click_features.syntax import DependencyParser, predicate_and_object
from clicklex.domains.click_features.tables import load_click_features, load_logged_queries
from clicklex.domains.evaluation import System, evaluate_classifiers
from clicklex.domains.training import train_classifier
from clicklex.errors import ClicklexError
from clicklex.evaluation.examples import Example
from clicklex.evaluation.splits import Split
from clicklex.lexicon.lexicon import Lexicon
from clicklex.model.folder import read_part, write_parts
from clicklex.text.tokens import tokenize
from clicklex.text.words import split_words
from clicklex.warehouse.connection import open_warehouse
from helpers import rows, with_steps, write_csv
from simulation import simulate_requests

STOCK_WORDS = StockWords(["look up"], ["the", "a", "is", "what"])
NO_LISTS = Lexicon.empty()
REQUESTS = simulate_requests(names=400, utterances=400, seed=2)


def invoke(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def log_of(site_of_query):
    """A log in which each query's clicks all go to one site."""
    fingerprints = fingerprints_of([query.split() for query in site_of_query])
    order = np.argsort(fingerprints)
    sites = np.array(list(site_of_query.values()), np.uint16)[order, np.newaxis]
    return LoggedQueries(fingerprints[order], sites, np.full(sites.shape, STEPS, np.uint8))


def columns_of(features, text):
    [row] = features.of([text.split()]).tocsr().toarray()
    return {divmod(column, FORM_WIDTH): row[column] for column in np.flatnonzero(row).tolist()}


def test_the_longest_logged_parts_are_those_of_a_search_by_brute_force():
    draw, words = random.Random(0), ["the", "a", "heat", "up", "dune", "映画"]
    texts = [draw.choices(words, k=draw.randrange(16)) for _ in range(300)]
    logged = {" ".join(draw.choices(words, k=draw.randint(1, 4))): site for site in range(60)}
    logged[" ".join(next(text for text in texts if len(text) == 12))] = 60
    log = log_of(logged)

    def longest(text):
        spans = [text[a:b] for b in range(len(text) + 1) for a in range(b)]
        merits = [
            ((content, len(span)), logged[" ".join(span)])
            for span in spans
            if " ".join(span) in logged
            and ((content := sum(word not in ("the", "a") for word in span)) or span == text)
        ]
        return sorted(site for merit, site in merits if merit == max(merits)[0])

    found = log.find_longest_parts(texts, {"the", "a"})
    sites = log.sites[found.queries, 0]
    assert [sorted(sites[found.texts == n]) for n in range(300)] == list(map(longest, texts))
    whole = [number for number, text in enumerate(texts) if " ".join(text) in logged]
    assert found.texts[found.is_whole].tolist() == log.find(texts).texts.tolist() == whole


def test_features_by_hand():
    features = ClickFeatures(log_of({"heat": 7, "dune": 8, "what is": 9}), STOCK_WORDS)
    assert columns_of(features, "heat") == {(0, 7): 1, (1, 7): 1}
    assert columns_of(features, "what is heat") == {(0, 7): 1, (0, NOT_IN_LOG): 1, (1, 7): 1}
    # Two parts tie, and each holds one content word in four.
    assert columns_of(features.using(ORIGINAL), "heat or dune please") == {
        (0, 7): 0.25,
        (0, 8): 0.25,
        (0, NOT_IN_LOG): 1,
    }
    assert columns_of(features.using(ORIGINAL, TRANSFORMED, backs_off=False), "look up heat") == {
        (0, NOT_IN_LOG): 1,
        (0, NO_PART_IN_LOG): 1,
        (1, 7): 1,
    }
    assert columns_of(features, "") == columns_of(features, "what is the zyx")


def test_the_first_translation_that_is_in_the_log_is_preferred():
    class Translator:
        def n_best(self, texts, n):
            return [["actors heat", "heat cast", "heat"]]

    features = ClickFeatures(log_of({"heat": 7, "heat cast": 8}), STOCK_WORDS)
    features = features.with_translator(Translator())
    assert columns_of(features.using(TRANSLATED), "who is in heat") == {(0, 8): 1}
    assert (0, NOT_IN_LOG) in columns_of(features.using(TRANSLATED, backs_off=False), "who")


def test_the_transformation_keeps_the_inner_predicate_and_its_objects_head():
    spacy = pytest.importorskip("spacy", reason="the extra `spacy` is not installed")
    document = spacy.tokens.Doc(
        spacy.vocab.Vocab(),
        ["i", "need", "to", "make", "a", "table", "reservation", "for", "dinner"],
        heads=[1, 1, 3, 1, 6, 6, 3, 6, 7],
        deps=["nsubj", "ROOT", "aux", "xcomp", "det", "compound", "dobj", "prep", "pobj"],
        pos=["PRON", "VERB", "PART", "VERB", "DET", "NOUN", "NOUN", "ADP", "NOUN"],
    )
    assert [token.i for token in predicate_and_object(list(document), set())] == [3, 5, 6]
    assert [token.i for token in predicate_and_object(list(document), {0, 1, 2, 3})] == [5, 6]


def test_a_stored_parser_gives_the_papers_example():
    pytest.importorskip("en_core_web_sm", reason="spaCy's English pipeline is not installed")
    parser = DependencyParser.open("en_core_web_sm")
    part = ClickFeatures(log_of({"heat": 7}), STOCK_WORDS, parser).to_part()
    features = ClickFeatures.from_part(part)
    texts = [tokenize("I need to make a reservation for dinner").words, []]
    assert features.rewrite(TRANSFORMED, texts) == [[["make", "reservation"]], [[]]]
    assert features.name_of(TRANSFORMED) == "syntactic transformation"


def test_a_missing_parser_is_explained(monkeypatch):
    monkeypatch.setattr("clicklex.domains.click_features.syntax.find_spec", lambda name: None)
    with pytest.raises(ClicklexError, match=r"pip install '\.\[spacy\]'"):
        DependencyParser.from_part({"parser.cfg": b""})


@pytest.fixture(scope="module")
def db(build_once):
    def inputs(folder):
        train = [request[:2] for request in REQUESTS.train]
        return {
            "clicks": str(write_csv(folder / "log.csv", "query,url,clicks", REQUESTS.clicks)),
            "utterances": str(write_csv(folder / "train.csv", "text,domain", train)),
        }

    return build_once("requests", inputs)


@pytest.fixture(scope="module")
def features(db):
    with open_warehouse(db) as warehouse:
        return load_click_features(warehouse)


@pytest.fixture(scope="module")
def model(db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clicks")
    db = shutil.copy(db, tmp_path_factory.mktemp("written"))
    invoke("train", "translator", "--db", db, "--model", folder)
    invoke(
        "train", "domains", "--db", db, "--model", folder, "--kind", "linear", "--click-features"
    )
    return folder


def examples(requests):
    return [Example(tokenize(each.text), each.domain, style=each.style) for each in requests]


def error_rate(classifier, test):
    tokens = [example.tokens for example in test]
    answers = classifier.answers(tokens, NO_LISTS.match([each.words for each in tokens]))
    return 1 - accuracy_score([each.domain for each in test], [each["domain"] for each in answers])


@pytest.mark.slow
def test_the_simulations_test_names_are_in_no_utterance_or_pair_that_is_learned_from(db):
    names = {each.query for each in REQUESTS.test if each.text == f"tell me about {each.query}"}
    names = {name for name in names if " " in name}
    taught = [row[0] for row in rows(db, "select utterance from translation_pairs")]
    taught += [request.text for request in REQUESTS.train]
    assert names and not any(f" {name} " in f" {text} " for name in names for text in taught)


@pytest.mark.slow
def test_the_folder_holds_each_shareable_querys_sites_and_no_other_query(db, model):
    log = LoggedQueries.from_part(read_part(model, "domains"))
    shared = [row[0] for row in rows(db, "select query from queries where clicks >= 5")]
    private = [row[0] for row in rows(db, "select query from queries where clicks < 5")]
    assert private and not len(log.find(list(map(split_words, private))).texts)
    found = log.find(list(map(split_words, shared)))
    assert len(found.texts) == len(log) == len(shared)

    expected = {query: {} for query in shared}
    sql = "select query, rank, c.clicks from query_site_clicks c join sites using (site)"
    for query, rank, clicks in rows(db, f"{sql} order by c.clicks desc, rank"):
        expected.get(query, {})[rank - 1] = clicks
    for clicks, row in zip(expected.values(), found.queries, strict=True):
        likeliest = {site: n / sum(clicks.values()) for site, n in list(clicks.items())[:4]}
        stored = zip(log.sites[row], log.steps[row] / STEPS, strict=True)
        assert {site: p for site, p in stored if p} == pytest.approx(likeliest, abs=0.002)


@pytest.mark.slow
def test_the_cap_keeps_the_most_clicked_queries(db):
    with open_warehouse(db) as warehouse:
        log = load_logged_queries(warehouse, limit=50)
    queries, clicks = zip(*rows(db, "select query, clicks from queries"), strict=True)
    kept = log.find([query.split() for query in queries]).texts
    assert sorted(np.array(clicks)[kept]) == sorted(clicks)[-50:]


@pytest.mark.slow
def test_clicks_are_chosen_and_tell_the_domains_of_new_names(features):
    train, test = examples(REQUESTS.train), examples(REQUESTS.test)
    plain, with_clicks = (
        train_classifier(train, NO_LISTS, ["linear"], click_features=each)
        for each in (None, features)
    )
    assert with_clicks.trials[0].kinds == ("linear", "clicks")
    assert error_rate(with_clicks.classifier, test) < 0.7 * error_rate(plain.classifier, test)


def test_clicks_are_kept_though_training_knows_its_few_names_by_heart():
    sites = {f"name{number}": number % 2 for number in range(100)}
    asked = [
        Example(tokenize(f"{frame} {name}"), str(site))
        for name, site in sites.items()
        for frame in ("look up", "what is", "find", "tell me about", "show", "how good is")
    ]
    features = ClickFeatures(log_of(sites), STOCK_WORDS)
    training = train_classifier(asked[:60], NO_LISTS, ["stumps"], click_features=features)
    assert [trial.accuracy for trial in training.trials] == [1, 1]
    assert error_rate(training.classifier, asked[60:]) == 0


@pytest.mark.slow
def test_a_log_that_tells_nothing_changes_nothing(features):
    shuffled = np.random.default_rng(0).permutation(features.log.sites)
    useless = replace(features, log=replace(features.log, sites=shuffled))
    plain, offered = (
        train_classifier(examples(REQUESTS.train), NO_LISTS, ["linear"], click_features=each)
        for each in (None, useless)
    )
    assert offered.classifier.to_part() == plain.classifier.to_part()


@pytest.mark.slow
def test_a_new_translator_changes_the_query_and_not_the_domain(model, sample_warehouse, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    texts = [request.text for request in REQUESTS.test[:50]] + ["", "🎬", "heat " * 2000]
    before = clicklex.load(copy).parse_batch(texts)
    invoke("train", "translator", "--db", shutil.copy(sample_warehouse, tmp_path), "--model", copy)
    after = clicklex.load(copy).parse_batch(texts)
    assert [each.pop("query") for each in before] != [each.pop("query") for each in after]
    assert before == after

    # The sample's translator, in a folder of its own.
    write_parts(tmp_path / "alone", {"translator": read_part(copy, "translator")})
    text = "I want to make a reservation for dinner in Sunnyvale"
    answer = clicklex.load(tmp_path / "alone").parse(text)
    assert list(answer) == ["text", "query"]
    assert re.fullmatch(r"dinner reservation (\w+ )?sunnyvale", answer["query"])


@pytest.mark.slow
def test_each_subsets_figures_are_scikit_learns(features):
    test = examples(REQUESTS.test)
    split = Split(examples(REQUESTS.train), test, NO_LISTS)
    evaluation = evaluate_classifiers([split], ["linear"], click_features=features)
    predictions = evaluation.predictions
    words, best = (System("linear", "no list", row) for row in ("n-grams", "+ A, with back-off"))
    assert (predictions[words] == predictions[System("linear", "no list")]).all()
    assert evaluation.gain(words, best).low > 0.1

    is_query = np.array([example.style == "query-like" for example in test])
    truth, predicted = evaluation.truth[is_query], predictions[best][is_query]
    subset = evaluation.of_subset("style: query-like")
    assert subset.f1(best) == pytest.approx(accuracy_score(truth, predicted))
    assert subset.macro_f1(best) == pytest.approx(f1_score(truth, predicted, average="macro"))


@pytest.mark.slow
def test_evaluate_prints_the_papers_table(db, tmp_path):
    test = write_csv(tmp_path / "test.csv", "text,domain,style", [r[:3] for r in REQUESTS.test])
    result = invoke("evaluate", "domains", "--db", db, "--kind", "linear", "--test", test)
    header, _, counts, *table = result.stdout.splitlines()[-9:]
    assert all(name in header for name in ("natural language", "query-like", "salient phrase"))
    everything, natural, query_like, salient, without = map(int, counts.split()[1:6])
    assert everything == natural + query_like == salient + without == len(REQUESTS.test)
    assert [line.split("  ")[0] for line in table] == [
        *("n-grams", "+ original", "+ stock words removed (A)", "+ translated (B)"),
        *("+ A + B", "+ A + B, with back-off"),
    ]


@pytest.mark.slow
def test_a_warehouse_without_shareable_queries_trains_without_clicks(db, tmp_path):
    copy = shutil.copy(db, tmp_path / "old.duckdb")
    with with_steps(duckdb.connect(copy)) as connection:
        connection.execute("update queries set is_shareable = false")
    train = ["train", "domains", "--db", copy, "--model", tmp_path / "model", "--kind", "linear"]
    assert ": linear, for 5 domains" in invoke(*train).stdout
    with pytest.raises(ClicklexError, match="has no query that a model may hold"):
        invoke(*train, "--click-features")


def test_a_long_query_without_spaces_is_left_out(sample_warehouse, tmp_path):
    db = shutil.copy(sample_warehouse, tmp_path / "w.duckdb")

    def logged_count():
        with open_warehouse(db) as warehouse:
            return len(load_logged_queries(warehouse))

    before = logged_count()
    with duckdb.connect(db) as connection:
        for letters in (12, 13):
            connection.execute("insert into queries values (?, 9, true, false)", ["カ" * letters])
    assert logged_count() == before + 1
