import doctest
import json
import math
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.utils.estimator_checks import parametrize_with_checks

from clicklex.boosting import estimator as estimator_module
from clicklex.boosting import stumps as stumps_module
from clicklex.boosting.estimator import BoostedStumps
from clicklex.boosting.stumps import Stumps, probabilities

NAN = math.nan


def side_of(value, threshold):
    return 2 if math.isnan(value) else int(value >= threshold)


def plain_scores(stumps, X):
    """Add up (column, threshold, votes) one stump at a time."""
    return [
        np.sum([votes[side_of(row[column], cut)] for column, cut, votes in stumps], axis=0)
        for row in X
    ]


def plain_adaboost_mh(X, y, counts, n_rounds, smoothing):
    """Try every stump on every row, with no shortcut."""
    classes = range(max(y) + 1)
    n_pairs = sum(counts) * len(classes)
    weights = [[count / n_pairs for _ in classes] for count in counts]
    epsilon = smoothing / n_pairs
    stumps = []
    for _ in range(n_rounds):
        least_z = math.inf
        for column in range(len(X[0])):
            known = sorted({row[column] for row in X if not math.isnan(row[column])})
            for cut in [-sys.float_info.max, *((a + b) / 2 for a, b in pairwise(known))]:
                sums = [[[0.0, 0.0] for _ in classes] for _ in range(3)]
                for row, label, row_weights in zip(X, y, weights, strict=True):
                    side = sums[side_of(row[column], cut)]
                    for k in classes:
                        side[k][k == label] += row_weights[k]
                z = 2 * sum(math.sqrt(no * yes) for side in sums for no, yes in side)
                if z < least_z - 1e-11:
                    least_z, best = z, (column, cut, sums)
        column, cut, sums = best
        votes = [[math.log((yes + epsilon) / (no + epsilon)) / 2 for no, yes in s] for s in sums]
        stumps.append((column, cut, votes))
        for row, label, row_weights in zip(X, y, weights, strict=True):
            for k, vote in enumerate(votes[side_of(row[column], cut)]):
                row_weights[k] *= math.exp(-vote if k == label else vote)
        total = sum(map(sum, weights))
        weights = [[weight / total for weight in row_weights] for row_weights in weights]
    return stumps


def presence_columns(rng, n_rows):
    """Mostly rare, so that the search prunes, with copies and complements, so that it ties."""
    X = rng.random((n_rows, 40)) < rng.random(40) ** 3 / 2
    return np.hstack([X, X[:, :5], ~X[:, :5]]).astype(float)


def real_columns(rng, n_rows):
    """Of both signs and of one, with and without zeros and repeated values."""
    X = rng.normal(size=(n_rows, 6))
    X[:, 1] = X[:, 1].round()
    X[:, 2] = np.abs(X[:, 2])
    X[:, 3] = -np.abs(X[:, 3])
    X[:, 4] *= rng.random(n_rows) < 0.2
    X[:, 5] = 7.0
    return X


def missing_columns(rng, n_rows):
    X = np.hstack([real_columns(rng, n_rows), np.zeros((n_rows, 1)), np.full((n_rows, 1), NAN)])
    return np.where(rng.random(X.shape) < 0.25, NAN, X)


def mixed_columns(rng, n_rows):
    return np.hstack([presence_columns(rng, n_rows), missing_columns(rng, n_rows)])


@pytest.fixture(scope="module")
def fitted():
    X = mixed_columns(np.random.default_rng(0), 90)
    return BoostedStumps(n_rounds=60).fit(X, np.arange(90) % 3), X


@parametrize_with_checks([BoostedStumps(n_rounds=20)])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("module", [estimator_module, stumps_module])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("layout", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("n_classes", [2, 3, 7])
@pytest.mark.parametrize("make", [presence_columns, real_columns, missing_columns, mixed_columns])
def test_agrees_with_brute_force(make, n_classes, layout):
    rng = np.random.default_rng([n_classes, layout is np.asarray])
    X, unseen = make(rng, 40), make(rng, 30)
    y = np.arange(40) % n_classes
    counts = rng.uniform(0.2, 3, 40) if n_classes == 3 else np.ones(40)
    smoothing = 0.1 if n_classes == 7 else 0.5
    expected = plain_adaboost_mh(X.tolist(), y.tolist(), counts.tolist(), 20, smoothing)

    stumps = BoostedStumps(n_rounds=20, smoothing=smoothing).fit(layout(X), y, counts).stumps_

    columns, thresholds, votes = zip(*expected, strict=True)
    assert_array_equal(stumps.columns, columns)
    assert_allclose(stumps.thresholds, thresholds)
    assert_allclose(stumps.votes, votes, atol=1e-9)
    assert_allclose(stumps.scores(layout(unseen)), plain_scores(expected, unseen), atol=1e-9)


def test_one_round_worked_by_hand():
    # In units of an example's weight, a vote is ln((for + 0.5) / (against + 0.5)) / 2. The cut at 3
    # leaves two a's below, and three b's and an a above; the missing row is a b.
    X = [[1], [2], [4], [5], [5], [5], [NAN]]
    model = BoostedStumps(n_rounds=1).fit(X, list("aabbabb"))
    odds_of_b = np.array([0.5 / 2.5, 3.5 / 1.5, 1.5 / 0.5])

    assert model.stumps_.thresholds.tolist() == [3]
    assert_allclose(model.decision_function([[2.9], [3], [NAN]]), np.log(odds_of_b) / 2)
    assert_allclose(model.predict_proba([[2.9], [3], [NAN]])[:, 1], [1 / 6, 7 / 10, 3 / 4])


def test_probabilities_reach_the_class_shares_when_no_column_helps():
    model = BoostedStumps(n_rounds=50).fit(np.zeros((10, 2)), [0] * 5 + [1] * 3 + [2] * 2)
    assert_allclose(model.predict_proba([[0, 0]]), [[0.5, 0.3, 0.2]])


def test_probabilities_survive_extreme_scores():
    scores = np.array([[-900.0, -900.0, -2000.0], [900.0, -900.0, -900.0]])
    assert_allclose(probabilities(scores), [[0.5, 0.5, 0], [1, 0, 0]])


def test_a_value_never_missing_in_training_casts_no_vote_when_missing():
    model = BoostedStumps(n_rounds=3).fit([[0], [1], [1]], [0, 1, 1])
    assert_allclose(model.decision_function([[NAN]]), [0], atol=1e-12)


@pytest.mark.parametrize(
    ("low", "high"), [(1.0, np.nextafter(1.0, 2)), (0.0, 5e-324), (-5e-324, 0.0), (1e300, 1e307)]
)
def test_any_two_different_values_can_be_parted(low, high):
    X = [[low], [high]]
    assert BoostedStumps(n_rounds=1).fit(X, [0, 1]).predict(X).tolist() == [0, 1]


def test_long_training_on_separable_data_stays_right():
    X, y = np.eye(4)[[0, 0, 1, 2, 3]], [0, 0, 1, 2, 2]
    model = BoostedStumps(n_rounds=3000).fit(X, y)
    assert_allclose(model.predict_proba(X), np.eye(3)[y], atol=1e-9)


def test_a_class_with_no_weight_is_kept_but_not_predicted():
    X = [[0], [1], [2]]
    model = BoostedStumps(n_rounds=10).fit(X, list("abc"), sample_weight=[1, 1, 0])
    assert model.classes_.tolist() == list("abc")
    assert model.predict(X).tolist() == list("abb")


def test_untidy_sparse_input_is_read_as_its_dense_form_and_left_alone():
    # A duplicate entry, a stored zero and unsorted columns.
    X = sparse.csr_array(([1.0, 1.0, 0.0, 3.0, 1.0], [0, 0, 0, 1, 0], [0, 2, 3, 5]), shape=(3, 2))
    expected = BoostedStumps(n_rounds=5).fit(X.toarray(), [0, 1, 2]).decision_function(X.toarray())
    assert_allclose(BoostedStumps(n_rounds=5).fit(X, [0, 1, 2]).decision_function(X), expected)
    assert X.data.tolist() == [1, 1, 0, 3, 1]


@pytest.mark.parametrize(
    ("parameters", "X", "y", "weights", "message"),
    [
        ({}, [[0], [1]], [1, 1], None, "one class"),
        ({}, [[0], [1]], [0, 1], [1, -1], "Negative"),
        ({}, [[0], [math.inf]], [0, 1], None, "infinity"),
        ({"n_rounds": 0}, [[0], [1]], [0, 1], None, "n_rounds"),
        ({"smoothing": 0}, [[0], [1]], [0, 1], None, "smoothing"),
    ],
)
def test_bad_training_input_is_refused(parameters, X, y, weights, message):
    with pytest.raises(ValueError, match=message):
        BoostedStumps(**parameters).fit(X, y, weights)


def test_rows_score_alike_alone_and_in_batches_of_many_blocks(fitted):
    model, X = fitted
    stumps = model.stumps_
    expected = plain_scores(
        list(zip(stumps.columns, stumps.thresholds, stumps.votes, strict=True)), X
    )
    alone = [stumps.scores(sparse.csr_array(row[np.newaxis]))[0] for row in X]
    assert_allclose(alone, expected, atol=1e-9)
    for layout in (np.asarray, sparse.coo_matrix):
        scores = stumps.scores(layout(np.tile(X, (150, 1))))
        assert_allclose(scores, np.tile(expected, (150, 1)), atol=1e-9)
        assert stumps.scores(layout(X[:0])).shape == (0, 3)


def test_rows_of_the_wrong_shape_are_refused(fitted):
    model, X = fitted
    with pytest.raises(ValueError, match="features"):
        model.stumps_.scores(X[:, 1:])


def test_stored_stumps_score_the_same_with_numpy_alone(fitted):
    model, X = fitted
    script = """
import json, sys
from clicklex.boosting.stumps import Stumps
stored, X = map(json.loads, sys.stdin)
scores = Stumps.from_dict(stored).scores(X).tolist()
print(json.dumps([scores, sorted({"numba", "scipy", "sklearn"} & set(sys.modules))]))
"""
    lines = f"{json.dumps(model.stumps_.to_dict(), allow_nan=False)}\n{json.dumps(X.tolist())}"
    output = subprocess.check_output([sys.executable, "-c", script], input=lines, text=True)
    assert json.loads(output) == [model.decision_function(X).tolist(), []]


SOUND = {"n_features": 2, "columns": [1], "thresholds": [0.5], "votes": [[[1, -1]] * 3]}
DAMAGE = {
    "n_features": [None, 0, 1, 2.0, "2", True],
    "columns": [None, [], 1, [-1], [2], [0.5], ["1"], [[1]], [0, 1], [10**30]],
    "thresholds": [None, [], 0.5, [NAN], [math.inf], ["0.5"], [None], {}],
    "votes": [
        None,
        1,
        [[[1, -1]] * 2],
        [[[1]] * 3],
        [[[1, -1], [1], [1, -1]]],
        [[[1, NAN]] * 3],
        [[[1e308, -1e308]] * 3],
    ],
}


@pytest.mark.parametrize(
    "data",
    [
        None,
        [],
        *({key: value for key, value in SOUND.items() if key != gone} for gone in SOUND),
        *({**SOUND, key: value} for key, values in DAMAGE.items() for value in values),
    ],
)
def test_damaged_stumps_are_refused(data):
    assert Stumps.from_dict(SOUND).to_dict() == SOUND
    with pytest.raises(ValueError, match="stumps: "):
        Stumps.from_dict(data)
