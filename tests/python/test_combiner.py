"""The combiner and the evaluation of lists, against answers worked out another way."""

import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from clicklex.cli.main import command
from clicklex.combiner.fitting import fit_list
from clicklex.combiner.model import FEATURES
from clicklex.combiner.slots import choose_slots, trained_slots
from clicklex.combiner.tables import load_matches
from clicklex.combiner.thresholds import best_threshold, figures_at
from clicklex.combiner.training import train, weights_without
from clicklex.errors import ClicklexError, NothingToLearnError
from clicklex.evaluation.examples import load_examples
from clicklex.evaluation.lists.results import curve_of, evaluate
from clicklex.warehouse.connection import open_warehouse
from helpers import override, with_steps

SAMPLE_SLOTS = {"films": ["film"], "restaurants": ["restaurant"]}
WEIGHTS = "select distinct list_name, normalized, weight from phrase_weights order by all"


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def edited(original, folder, *statements):
    """A copy of a warehouse, changed by SQL, since a build takes seconds."""
    db = shutil.copy(original, folder / "copy.duckdb")
    with with_steps(duckdb.connect(db)) as connection:
        for statement in statements:
            connection.execute(statement)
    return db


def query(db, sql):
    with open_warehouse(db) as warehouse:
        return warehouse.connection.execute(sql).df()


def labelled(uses):
    """Matches from each phrase's numbers of uses as a name, and otherwise."""
    rows = [
        (phrase, is_name, False)
        for phrase, (names, others) in uses.items()
        for is_name in [True] * names + [False] * others
    ]
    matches = pd.DataFrame(rows, columns=["normalized", "is_name", "is_inside_name"])
    return matches.astype({"is_name": bool, "is_inside_name": bool})


def noise(phrases):
    values = np.random.default_rng(0).random((len(phrases), len(FEATURES)))
    return pd.DataFrame(values, index=list(phrases), columns=FEATURES)


@pytest.fixture(scope="module")
def trained(sample_warehouse, tmp_path_factory):
    """The sample, with an override, and a combiner for its films alone."""
    folder = tmp_path_factory.mktemp("trained")
    db = shutil.copy(sample_warehouse, folder / "w.duckdb")
    override(db, "films", "1917", 0.125)
    run("train", "combiner", "--db", db, "--model", folder / "model", "--slot", "restaurants=")
    return db


def test_scores_of_new_phrases_are_close_to_their_true_rates():
    features = noise([f"p{number}" for number in range(3000)])
    rates = np.where(features["specificity"] > 0.5, 0.8, 0.1)
    names = np.random.default_rng(1).binomial(1, rates)
    uses = {phrase: (n, 1 - n) for phrase, n in zip(features.index[:2000], names, strict=False)}
    scores = fit_list(labelled(uses), features).combiner.score(features[2000:])
    assert np.abs(scores - rates[2000:]).mean() < 0.04


def test_a_phrase_is_not_ranked_by_its_own_labels_when_scored_as_unseen():
    uses = {f"p{number}": (9, 0) if number % 2 else (0, 9) for number in range(400)}
    fit = fit_list(labelled(uses), noise(uses))
    unseen, seen = fit.unseen_scores.to_numpy(), fit.combiner.score(noise(uses))
    assert abs(unseen[1::2].mean() - unseen[::2].mean()) < 0.03
    assert seen[1::2].min() > 0.8 > 0.2 > seen[::2].max()


def test_own_labels_are_blended_with_two_uses_of_the_estimate():
    # With features all alike, the estimate is the mean rate of a phrase: (5 + 3/4) / 11.
    uses = {f"p{number}": (number % 2, 1 - number % 2) for number in range(10)} | {"heat": (6, 2)}
    features = noise([*uses, "new"]) * 0
    scores = fit_list(labelled(uses), features).combiner.score(features.loc[["new", "heat"]])
    assert scores == pytest.approx([5.75 / 11, (6 + 2 * 5.75 / 11) / 10])


@pytest.mark.parametrize(
    ("uses", "cause"),
    [
        ({}, "none of its phrases occurs"),
        ({str(number): (2, 0) for number in range(20)}, "all of its matches .*one class"),
        ({str(number): (0, 2) for number in range(20)}, "none of its matches .*one class"),
        ({str(number): (number < 4, 1) for number in range(20)}, "20 .* 4 as names"),
        ({str(number): (1, 1) for number in range(9)}, "too few examples: 9"),
    ],
)
def test_what_cannot_be_learned_is_explained(uses, cause):
    with pytest.raises(NothingToLearnError, match=cause):
        fit_list(labelled(uses), noise(uses))


@pytest.mark.parametrize(
    ("thresholds", "f1", "expected"),
    [
        ([0.9, 0.7, 0.2], [0.1, 0.6, 0.5], 0.45),
        ([3.0, 2.0, 1.0], [0.1, 0.6, 0.5], 2),
        ([0.50004, 0.50002], [0.6, 0.5], 0.50003),
        ([0.9, 0.3], [0.1, 0.6], 0.299),
        ([0.9], [0.0], None),
    ],
)
def test_best_threshold_lies_between_the_last_kept_and_first_dropped(thresholds, f1, expected):
    assert best_threshold(pd.DataFrame({"threshold": thresholds, "f1": f1})) == expected


def brute_force(examples, kept_forms, slot):
    """Precision, recall and F1, by trying every span of every utterance."""
    found = correct = names = 0
    for example in examples:
        words, covered = example.tokens.words, 0
        names += sum(each.name == slot for each in example.slots)
        for start in range(len(words)):
            for end in range(len(words), start, -1):
                if " ".join(words[start:end]) in kept_forms:
                    found += start >= covered
                    correct += start >= covered and (start, end, slot) in example.slots
                    covered = max(covered, end)
    return correct / found, correct / names, 2 * correct / (found + names)


@pytest.mark.parametrize(
    ("score", "expression", "threshold"),
    [
        ("unweighted", "1", 1),
        ("word_count", "word_count", 2),
        ("lm_surprise", "-lm_log_prob", 10),
        ("diff_ratio", "diff_ratio", 1),
        ("weight", "weight", 0.3),
        ("weight", "weight", 0.8),
    ],
)
def test_curves_equal_brute_force(sample_warehouse, score, expression, threshold):
    kept = query(
        sample_warehouse,
        "select form from phrase_forms inner join phrase_scores using (list_name, normalized) "
        f"where list_name = 'films' and {expression} >= {threshold}",
    )
    curves = query(sample_warehouse, "from threshold_curves order by threshold desc")
    with open_warehouse(sample_warehouse) as warehouse:
        expected = brute_force(load_examples(warehouse), set(kept["form"]), "film")
    assert figures_at(curve_of(curves, "films", score), threshold) == pytest.approx(expected)


def test_a_test_set_is_counted_as_the_warehouse_counts_its_own(sample_warehouse):
    with open_warehouse(sample_warehouse) as warehouse:
        training = train(warehouse, SAMPLE_SLOTS)._replace(fits={})
        curves = evaluate(warehouse, training, load_examples(warehouse)).curves
    expected = query(sample_warehouse, "from threshold_curves order by 1, 2, 3 desc")
    curves = curves[curves["score_name"] != "in_use"].reset_index(drop=True)
    pd.testing.assert_frame_equal(curves, expected)


def test_cross_validation_gains_nothing_from_labels_that_cannot_be_guessed(
    sample_warehouse, tmp_path
):
    # Each film is used once, and is a name by the toss of a coin.
    db = edited(
        sample_warehouse,
        tmp_path,
        "create or replace table utterance_matches as "
        "select distinct on (normalized) * replace "
        "(if(md5(normalized) < '8', 'film', null) as slot) "
        "from utterance_matches where list_name = 'films' order by utterance_id, first_word",
    )
    with open_warehouse(db) as warehouse:
        curves = evaluate(warehouse, train(warehouse, {"films": ["film"]})).curves
    curve = curve_of(curves, "films", "combiner")
    assert curve.loc[curve["found_count"] >= 60, "precision"].max() < 0.7


def test_slots_are_worked_out_and_can_be_overruled(sample_warehouse):
    with open_warehouse(sample_warehouse) as warehouse:
        assert choose_slots(warehouse, {}) == SAMPLE_SLOTS
        assignments = {"FILMS": "Genre", "films": ["city"], "restaurants": None}
        assert choose_slots(warehouse, assignments) == {"films": ["city", "genre"]}


def test_matches_in_untagged_utterances_teach_nothing(sample_warehouse, tmp_path):
    db = edited(sample_warehouse, tmp_path, "update utterances set is_tagged = line <= 100")
    tagged = query(db, "select utterance_id from utterances where is_tagged")["utterance_id"]
    with open_warehouse(db) as warehouse:
        used = load_matches(warehouse, "films", ["film"])["utterance_id"]
    assert len(used) and set(used) <= set(tagged)


def test_training_scores_every_phrase_of_lists_with_a_slot(trained):
    sources = query(
        trained, "select list_name, list(distinct source) from phrase_weights group by 1"
    )
    assert {name: set(each) for name, each in sources.to_numpy()} == {
        "films": {"combiner", "override"},
        "restaurants": {"weight"},
    }
    thresholds = dict(
        query(trained, "select list_name, threshold from learned.list_thresholds").values
    )
    assert thresholds["restaurants"] == 0.5 and 0 < thresholds["films"] < 1
    tables = query(trained, "select table_name from duckdb_tables() where schema_name = 'learned'")
    for table in tables["table_name"]:
        marks = query(trained, f"select distinct fingerprint from learned.{table}")
        assert marks.equals(
            query(
                trained, "select max_by(fingerprint, sequence) as fingerprint from clicklex_builds"
            )
        )


def test_training_is_repeatable(trained, tmp_path):
    shuffle = "create or replace table {0} as from {0} order by md5(normalized)"
    db = edited(trained, tmp_path, *map(shuffle.format, ["utterance_matches", "phrase_scores"]))
    run("train", "combiner", "--db", db, "--model", tmp_path / "again", "--slot", "restaurants=")
    pd.testing.assert_frame_equal(query(db, WEIGHTS), query(trained, WEIGHTS), check_exact=True)


def test_weights_without_equal_training_after_deleting_the_utterances(trained, tmp_path):
    held_out = query(trained, "select utterance_id from utterances where line % 2 = 0")
    with open_warehouse(trained) as warehouse:
        assert trained_slots(warehouse) == {"films": ["film"]}
        weights = weights_without(warehouse, held_out["utterance_id"].tolist())
    db = edited(trained, tmp_path, "delete from utterances where line % 2 = 0")
    run("train", "combiner", "--db", db, "--model", tmp_path / "model", "--slot", "restaurants=")
    pd.testing.assert_frame_equal(weights, query(db, WEIGHTS))
    assert not weights.equals(query(trained, WEIGHTS))
    assert weights.set_index(["list_name", "normalized"])["weight"]["films", "1917"] == 0.125


def test_weights_without_a_combiner_are_the_view(sample_warehouse):
    with open_warehouse(sample_warehouse) as warehouse:
        assert weights_without(warehouse, [1, 2]).equals(query(sample_warehouse, WEIGHTS))


def test_evaluating_a_test_file_gives_hand_counted_figures(trained, tmp_path):
    name = r"$\films$ <b>"
    tables = query(
        trained,
        "select schema_name || '.' || table_name as name from duckdb_columns() "
        "where column_name = 'list_name' and table_oid in (select table_oid from duckdb_tables())",
    )["name"]
    rename = "update {} set list_name = '{}' where list_name = 'films'"
    db = edited(trained, tmp_path, *(rename.format(table, name) for table in tables))
    test = tmp_path / "test.csv"
    test.write_text("text,domain\n[12 Angry Men](film),a\n[Zzyzx](film),a\n[1917](date),a\n")
    chart = tmp_path / "chart.svg"
    options = ["--test", test, "--out", chart, "--slot", "restaurants="]
    printed = run("evaluate", "lists", "--db", db, *options).stdout

    results = query(db, "from learned.list_evaluations").set_index("score_name")
    figures = results[["precision", "recall", "f1", "coverage"]]
    assert figures.loc["unweighted"].tolist() == [0.5, 0.5, 0.5, 0.5]
    # The override that drops 1917 has no say, since it can change while these figures stay.
    assert figures.loc["in_use"].tolist() == figures.loc["combiner"].tolist() == [0.5] * 4
    # The test file has no say in the threshold.
    cuts = "select threshold from learned.list_thresholds order by 1"
    assert query(db, cuts).equals(query(trained, cuts))
    assert f"{name} holds 50.0% of 2 names" in printed
    assert r"$\films$ &lt;b&gt; holds 50.0%" in chart.read_text()


def test_with_no_labels_in_the_warehouse_the_cut_is_a_half(sample_warehouse, tmp_path):
    tables = ["utterances", "utterance_slots", "utterance_matches", "list_slots"]
    db = edited(sample_warehouse, tmp_path, *(f"delete from {table}" for table in tables))
    test = tmp_path / "test.csv"
    test.write_text("text,domain\n[Zzyzx](film),a\n")
    printed = run("evaluate", "lists", "--db", db, "--test", test, "--slot", "films=film").stdout
    assert "films holds 0.0% of 1 names" in printed
    assert "in use (weight): 0.5\n" in printed


@pytest.mark.parametrize(
    ("emptied", "options", "cause"),
    [
        (["list_coverage"], [], "has no lists"),
        (["utterances", "utterance_slots"], [], "There are no utterances"),
        (["utterance_slots"], [], "mark no slots"),
        (["utterance_matches", "list_slots"], [], "no phrase of any list occurs"),
        (["list_slots"], [], "too few phrases"),
        ([], ["--slot", "films"], "takes LIST=SLOT"),
        ([], ["--slot", "songs=film"], "no list named 'songs'"),
        ([], ["--slot", "films=title"], "no slot named 'title'"),
        ([], ["--slot", "films=actor", "--slot", "restaurants="], "films: .*one class"),
    ],
)
def test_mistakes_name_their_cause_and_store_nothing(
    sample_warehouse, tmp_path, emptied, options, cause
):
    db = edited(sample_warehouse, tmp_path, *(f"delete from {table}" for table in emptied))
    with pytest.raises(ClicklexError, match=cause):
        run("train", "combiner", "--db", db, "--model", tmp_path / "model", *options)
    assert query(db, "from learned.combiner_scores").empty
    assert not (tmp_path / "model").exists()
