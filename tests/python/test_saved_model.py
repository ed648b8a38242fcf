"""`clicklex evaluate --model`, against scikit-learn and answers worked out by hand."""

import gc
import json
from collections import Counter
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.metrics import precision_recall_fscore_support

import clicklex
from clicklex.cli.main import command
from clicklex.domains.training import train_classifier
from clicklex.evaluation import answers as measures
from clicklex.evaluation import confusion_chart
from clicklex.evaluation.answers import Answer
from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.text.tokens import tokenize
from clicklex.workflows import saved_model
from helpers import write_csv, write_lines

TRAIN = {"play": ["play a song", "play jazz", "play it"], "$stop": ["stop", "stop it", "stop now"]}


def answer(domain, predicted, confidence=0.5):
    return Answer("", domain, predicted, confidence, None, {})


def invoke(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    examples = [Example(tokenize(text), name) for name, texts in TRAIN.items() for text in texts]
    folder = tmp_path_factory.mktemp("saved") / "bot"
    train_classifier(examples, Lexicon.empty(), ["linear"]).save(folder)
    return folder


def answering(monkeypatch, parts, parses):
    """Put a parser with these answers in the place of a folder's."""
    parser = type("Parser", (), {"parse_batch": lambda self, texts: parses})()
    monkeypatch.setattr(saved_model, "Parser", lambda model: parser)
    monkeypatch.setattr(saved_model, "descriptions", lambda model: {name: {} for name in parts})


def test_scores_are_scikit_learns():
    draw = np.random.default_rng(0)
    truth, predicted = draw.choice(list("abc"), 200), draw.choice(["a", "b", "c", ""], 200)
    answers = [answer(true, each or None) for true, each in zip(truth, predicted, strict=True)]
    scores = measures.scores_of(measures.domain_confusion(answers), "domain")
    ours = scores[["precision", "recall", "f1", "count"]].to_numpy()
    by_domain, overall = (
        precision_recall_fscore_support(truth, predicted, labels=list("abc"), average=average)
        for average in (None, "micro")
    )
    assert pytest.approx(np.array(by_domain)) == ours[1:].T
    assert ours[0] == pytest.approx([*overall[:3], 200])


@pytest.mark.parametrize("seed", range(5))
def test_no_threshold_decides_better(seed):
    draw = np.random.default_rng(seed)
    confidences = draw.integers(1, 10, 30) / 10
    is_right = draw.random(30) < confidences + (seed - 2) / 2
    answers = list(map(answer, np.where(is_right, "a", "b"), "a" * 30, confidences))
    threshold = measures.fallback_threshold(answers)
    right = [((confidences >= each) == is_right).sum() for each in (threshold, *confidences, 1)]
    assert right[0] == max(right)


def test_frames_slots_and_fallback_by_hand(monkeypatch):
    def parse(domain, confidence, *entities):
        spans = [dict(zip(["entity", "start", "end"], each, strict=True)) for each in entities]
        return {"domain": domain, "confidence": confidence, "entities": spans}

    cases = [
        ("to [rome](city)", "fly", parse("fly", 0.9, ("city", 3, 7))),
        ("to [oslo](city)", "fly", parse("fly", 0.8, ("day", 3, 7))),
        ("[new york](city) rain", "weather", parse("fly", 0.4, ("city", 0, 3))),
        ("hm", "weather", parse(None, 0.0)),
    ]
    answering(monkeypatch, ["domains", "tagger"], [each for *_, each in cases])
    test = pd.DataFrame([each[:2] for each in cases], columns=["text", "domain"])
    result = clicklex.evaluate("model", test)
    totals = [result[name] for name in ("accuracy", "macro_f1", "slot_f1", "whole_frames")]
    assert totals == pytest.approx([2 / 4, (0.8 + 0) / 2, 1 / 3, 1 / 4])
    assert result["threshold"] == pytest.approx(0.6)
    assert result["thresholds"].set_index("threshold").loc[0.0].tolist() == [3 / 4, 2 / 3, 0]
    assert result["thresholds"].set_index("threshold").loc[0.9].tolist() == [1 / 4, 1, 1]
    assert result["errors"][["text", "missed", "spurious"]].to_numpy().tolist() == [
        ["new york rain", ["city: new york"], ["city: new"]],
        ["hm", [], []],
        ["to oslo", ["city: oslo"], ["day: oslo"]],
    ]


def test_roles_and_entries_by_hand(monkeypatch):
    label = '[NYC]{"entity": "city", "role": "to", "value": "New York"}'
    city = {"entity": "city", "value": "NYC", "start": 0, "end": 3}
    found = [
        [city | {"role": "to", "entry": "new york"}],
        [city | {"role": "from", "entry": "Big Apple", "id": "New York"}],
        [city | {"role": "to"}],
        [city | {"role": "to", "entry": "York"}],
        [],
    ]
    answering(monkeypatch, ["tagger"], [{"entities": each} for each in found])
    result = clicklex.evaluate("model", pd.DataFrame({"text": [label] * 5, "domain": "fly"}))
    totals = [result[name] for name in ("role_accuracy", "entry_accuracy", "whole_frames")]
    assert totals == pytest.approx([3 / 5, 2 / 5, 1 / 5])
    assert result["errors"]["misread"].tolist()[:2] == [
        ["NYC: role from, not to"],
        ["NYC: entry NYC, not New York"],
    ]


def test_a_translator_is_measured_on_pairs(monkeypatch):
    answering(monkeypatch, ["translator", "domains"], [{"query": "heat cast"}, {"query": "C++"}])
    test = pd.DataFrame({"utterance": ["who is in heat", "a c++"], "query": ["heat", "c++"]})
    result = clicklex.evaluate("model", test)
    assert [result["token_f1"], result["exact_match"]] == pytest.approx([(2 / 3 + 1) / 2, 0.5])
    assert result["errors"]["predicted"].tolist() == ["heat cast"]


def test_the_matrix_keeps_the_labels_with_most_errors(monkeypatch):
    monkeypatch.setattr(confusion_chart, "MOST_LABELS", 2)
    confusion = Counter({("a", "a"): 9, ("b", "c"): 3, ("c", None): 2, ("d", "b"): 1})
    labels, counts = confusion_chart.matrix_of(confusion)
    assert labels == ["b", "c", "(others)", "(none)"]
    assert counts == [[0, 3, 0, 0], [0, 0, 0, 2], [1, 0, 9, 0], [0, 0, 0, 0]]


def test_the_command_prints_draws_and_gives_json(model, tmp_path):
    rows = [("play rock", "PLAY"), ("stop that", "$stop"), ("play dead", "tricks")]
    options = ["--model", model, "--test", write_csv(tmp_path / "test.csv", "text,domain", rows)]
    printed = invoke("evaluate", *options)
    assert "domain accuracy 0.667" in printed.stdout and "play dead" in printed.stdout
    assert "count as errors: tricks" in printed.stderr
    assert model.with_name("bot-confusion.png").read_bytes().startswith(b"\x89PNG")
    as_json = invoke("evaluate", *options, "--json", "--out", tmp_path / "matrix.svg")
    result = json.loads(as_json.stdout, parse_constant=pytest.fail)
    assert {"true": "tricks", "predicted": "play", "count": 1} in result["confusion"]
    assert ">$stop<" in (tmp_path / "matrix.svg").read_text()


def test_mistakes_are_explained(model, tmp_path):
    assert "--test" in invoke("evaluate", "--model", model).stderr
    assert "options last" in invoke("evaluate", "--model", model, "domains").stderr
    with pytest.raises(clicklex.ClicklexError, match="labels nothing that the model predicts"):
        clicklex.evaluate(model, write_lines(tmp_path / "slots.bio", ["play O", "jazz B-genre"]))
    with pytest.raises(clicklex.ClicklexError, match="ends in one of"):
        clicklex.evaluate(model, "test.csv", out="matrix.txt")


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_parsing_leaves_garbage_collection_as_it_was(model, switch):
    switch()
    clicklex.load(model).parse_batch(["play it"])
    was_left_enabled = gc.isenabled()
    gc.enable()
    assert was_left_enabled == (switch is gc.enable)


def test_the_folder_records_its_version_labels_and_scores(model):
    about = json.loads((model / "clicklex.json").read_text())["parts"]["domains"]["about"]
    assert (about["clicklex"], about["labels"]) == (version("clicklex"), ["$stop", "play"])
    assert (about["scores"]["held_out_count"], about["scores"]["accuracy"]) == (6, 1)
