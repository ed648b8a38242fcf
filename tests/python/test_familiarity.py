"""The ranking of domains, and how confidence falls for text that is unlike the training data."""

from dataclasses import replace
from math import log, sqrt

import numpy as np
import pytest
from scipy.special import expit

from clicklex.domains import familiarity
from clicklex.domains.calibration import MOST_REGAINED, MOST_SHARPENING, USUAL_MIDPOINT, fit_doubt
from clicklex.domains.classifier import MOST_RANKED, DomainClassifier
from clicklex.domains.familiarity import Familiarity
from clicklex.domains.training import train_classifier
from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.text.tokens import tokenize

NO_LISTS = Lexicon.empty()
PAYEES = Lexicon.from_weights({"payees": {"zzyzx": 1.0, "qoq": 0.25}})
REQUESTS = {
    "balance": ["what is my balance", "show the balance", "how much is in my account"],
    "transfer": ["transfer 20 dollars", "send money to savings", "move money to checking"],
    "blocked": ["why is my card blocked", "why is the card frozen", "unblock my card"],
}


def answers(classifier, *texts, lexicon=NO_LISTS):
    tokens = list(map(tokenize, texts))
    return classifier.answers(tokens, lexicon.match([each.words for each in tokens]))


@pytest.fixture(scope="module")
def bank():
    examples = [
        Example(tokenize(frame.format(text)), domain)
        for domain, texts in REQUESTS.items()
        for text in texts
        for frame in ["{}", "please {}", "{} now", "hi {} today"]
    ]
    trained = train_classifier(examples, NO_LISTS, ["linear"]).classifier
    return DomainClassifier.from_part(trained.to_part())


def test_scores_by_hand(monkeypatch):
    frequencies = {"payme": 0.01, "hi": 0.1, "0": 0.05}
    monkeypatch.setattr(familiarity, "_stem_frequencies", lambda language: frequencies)
    model = Familiarity.fit([["payment", "7"], ["payments"], ["hi"]], np.array([0, 0, 1]), "en")
    texts = [["paymeister"], ["hi"], ["850"], ["payment", "new"], ["zzyzx"], ["qoq"], []]
    # Domain 0 has 3 stems of 2 kinds, and all domains have 4 of 3.
    pay = log(2 / 5 / 0.01 + 2 / 5 * (2 / 7 / 0.01 + 3 / 7))
    hi = log(2 / 5 * (1 / 7 / 0.1 + 3 / 7))
    number = log(1 / 5 / 0.05 + 2 / 5 * (1 / 7 / 0.05 + 3 / 7))
    new = log(2 / 5 * 3 / 7)
    sums = np.array([pay, hi, number, (pay + new) / sqrt(2), 0, 0.75 * new, 0])
    best_words = np.array([pay, 0, number, pay, 0, 0, 0])
    scores = model.scores(texts, PAYEES.match(texts), np.tile([0.8, 0.2], (len(texts), 1)))
    assert scores == pytest.approx(sums + 0.7 * best_words + 0.5 * log(4))


def test_a_code_that_begins_with_a_number_counts_as_that_number():
    model = Familiarity.fit([["hi", "12345a"], ["12345"]], np.array([0, 1]), "en")
    assert list(model.stems) == ["hi", "0"]


def lost_to_doubt(scores, midpoint):
    return expit(familiarity.STEEPNESS * (midpoint - scores)).mean()


def test_the_midpoint_lies_between_the_usual_one_and_that_which_costs_the_budget():
    scores, sure = np.random.default_rng(0).normal(16, 4, 2000), np.ones((2000, 1))
    midpoint, sharpening = fit_doubt(scores, sure, 0.02)
    assert lost_to_doubt(scores, 2 * midpoint - USUAL_MIDPOINT) == pytest.approx(0.02)
    assert sharpening == pytest.approx(1 + MOST_SHARPENING * lost_to_doubt(scores, midpoint))
    # Unfamiliar utterances limit it, unless they are few.
    assert lost_to_doubt(scores - 16, fit_doubt(scores - 16, sure, 0.02)[0]) == pytest.approx(0.03)
    assert fit_doubt(scores[:50] - 16, sure[:50], 0.02)[0] == familiarity.CAUTIOUS_MIDPOINT


def test_an_unsure_model_is_sharpened_no_more_than_doubt_costs_it():
    scores = np.random.default_rng(0).normal(5, 4, 2000)
    _, sharpening = fit_doubt(scores, np.tile([0.7, 0.3], (2000, 1)), 0.01)
    assert expit(sharpening * log(0.7 / 0.3)) == pytest.approx(0.7 + MOST_REGAINED * 0.01)


def test_a_strange_text_is_doubted_though_it_shares_a_frame(bank):
    usual, strange = answers(bank, "why is my card frozen today", "why is the sky so very blue")
    [undoubted] = answers(replace(bank, familiarity=None), "why is the sky so very blue")
    assert usual["domain"] == strange["domain"] == "blocked"
    assert usual["confidence"] > 0.95
    assert strange["confidence"] < 0.5 < 0.75 < undoubted["confidence"]


def test_domains_are_ranked(bank):
    [answer] = answers(bank, "send my balance to savings")
    names, confidences = zip(*(each.values() for each in answer["domains"]), strict=True)
    assert names == ("transfer", "balance", "blocked")
    assert (names[0], confidences[0]) == (answer["domain"], answer["confidence"])
    assert list(confidences) == sorted(confidences, reverse=True) and sum(confidences) <= 1


def test_the_ranking_is_cut_short():
    examples = [Example(tokenize(f"room {letter}"), letter) for letter in "abcdefghijkl"]
    [answer] = answers(train_classifier(examples, NO_LISTS).classifier, "room l")
    assert answer["domain"] == "l" and len(answer["domains"]) == MOST_RANKED


@pytest.mark.parametrize("text", ["", "👎", "?!", "xqzv", "привет", "映画"])
def test_a_text_with_nothing_known_has_no_domain(bank, text):
    assert answers(bank, text) == [{"domain": None, "confidence": 0, "domains": []}]


def test_a_typo_or_a_listed_name_is_something_known(bank):
    assert answers(bank, "balanse")[0]["domain"] == "balance"
    assert answers(bank, "zzyzx")[0]["domain"] is None
    assert answers(bank, "zzyzx", lexicon=PAYEES)[0]["domain"]


def test_one_character_is_known_in_a_script_without_spaces():
    examples = [Example(tokenize("映画を見る"), "film"), Example(tokenize("寿司屋"), "food")]
    assert answers(train_classifier(examples, NO_LISTS).classifier, "寿司")[0]["domain"] == "food"
