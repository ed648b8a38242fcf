"""A tagger from a log, a catalogue and lists, alone and beside labelled utterances."""

import shutil
from pathlib import Path
from random import Random

import pytest

import clicklex
from clicklex.errors import NothingToLearnError
from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.tagging.click_examples import load_click_examples
from clicklex.tagging.filler_sentences import filler_sentences
from clicklex.tagging.trials import Trainer
from clicklex.text.spans import Slot
from clicklex.text.tokens import tokenize
from helpers import execute
from test_catalog import write_inputs


@pytest.fixture(scope="module")
def shop(build_once):
    return clicklex.open(build_once("catalog", write_inputs))


def values(example):
    return [(" ".join(example.tokens.words[a:b]), name) for a, b, name in example.slots]


@pytest.mark.slow
def test_with_no_labels_it_finds_entries_in_queries_that_the_log_lacks(shop, tmp_path):
    result = shop.train_tagger(tmp_path)
    assert (result["utterances"], set(result["slots"]["slot"])) == (0, {"brands", "team"})
    parses = clicklex.load(tmp_path).parse_batch(["Zolvex paint", "vorlenta fan", "desk fan"])
    found = [[(each["value"], each["entry"]) for each in parse["entities"]] for parse in parses]
    assert found == [[("Zolvex", "Zolvex")], [("vorlenta", "Vorlanta")], []]
    stored = b"".join(map(Path.read_bytes, filter(Path.is_file, tmp_path.rglob("*"))))
    assert b"stain" not in stored

    with pytest.raises(NothingToLearnError, match="No training utterance"):
        shop.train_tagger(tmp_path, with_clicks=False)


@pytest.mark.slow
def test_grouped_lists_fill_one_slot_and_an_entity_still_names_its_own(shop, tmp_path):
    db = shutil.copy(shop.path, tmp_path / "w.duckdb")
    every_list = "select list_name, 'title' as group_name from main.list_cuts"
    execute(db, f"create or replace view main_steps.list_groups as {every_list}")
    result = clicklex.open(db).train_tagger(tmp_path / "model")
    assert list(result["slots"]["slot"]) == ["title"]
    [entity] = clicklex.load(tmp_path / "model").parse("vorlenta fan")["entities"]
    assert (entity["entity"], entity["list"], entity["entry"]) == ("title", "brands", "Vorlanta")


@pytest.mark.slow
def test_the_examples_hold_whole_names_and_no_private_query(shop):
    examples = load_click_examples(shop, {"brands": "maker"})
    queries = {example.tokens.text: values(example) for example in examples["queries"]}
    assert queries["quenmore fan"] == [("quenmore", "maker")]
    assert queries["eagle fan"] == queries["opening hours"] == []
    assert queries.keys().isdisjoint(["harwick for ann", "vorlamta stain", "vorlnata primer"])

    names = {value for example in examples["names"] for value, _ in values(example)}
    assert {"zolvex", "vrl", "the sander people", "harwick tools"} <= names
    assert names.isdisjoint(["drimbel", "harwick"])  # One is refused, and one is private.
    assert {value for each in examples["titles"] for value, _ in values(each)} <= names | {"eagle"}


def example(text, *slots):
    return Example(tokenize(text), slots=tuple(Slot(at, at + 1, name) for at, name in slots))


THINGS = [f"{kind}{number}" for kind in ("saw", "fan", "rug") for number in range(70)]


@pytest.mark.slow
def test_a_few_labels_add_their_own_slot_and_outweigh_the_clicks():
    clicks = [example(f"acme {thing}", (0, "brand")) for thing in THINGS]
    clicks += [example(f"red {thing}") for thing in THINGS]
    labelled = [example(f"red {thing}", (0, "color")) for thing in THINGS[:3]]
    labelled += [example(f"acme {thing}", (0, "brand")) for thing in THINGS[:3]]
    lexicon = Lexicon.empty()
    tagger = Trainer(lexicon, "semi-crf", None).train(labelled, clicks, must_use=False).tagger
    found = tagger.tag([tokenize("red fan9"), tokenize("acme fan9")], lexicon)
    assert found == [[Slot(0, 1, "color")], [Slot(0, 1, "brand")]]


def test_a_log_of_bare_names_teaches_where_a_name_ends():
    lexicon = Lexicon.from_weights({"items": dict.fromkeys(THINGS, 0.9)})
    queries = [example(thing, (0, "item")) for thing in THINGS[:30]]
    sentences = list(filler_sentences(queries, [], Random(0)))
    tagger = Trainer(lexicon, "semi-crf", None).train([], queries + sentences, False).tagger
    texts = ["rug7", "how much is the fan3 today", "quanto custa rug9 hoje", "opening hours"]
    found = tagger.tag(list(map(tokenize, texts)), lexicon)
    assert found == [[Slot(0, 1, "item")], [Slot(4, 5, "item")], [Slot(2, 3, "item")], []]

    queries += [example(f"buy {thing}", (1, "item")) for thing in THINGS[:30]]
    assert list(filler_sentences(queries, [], Random(0))) == []


def test_clicks_that_do_harm_on_held_out_labels_are_left_out():
    labelled = [example(f"buy {thing}", (1, "item")) for thing in THINGS]
    clicks = [example(f"buy {thing}", (0, "item")) for thing in THINGS] * 40
    trained = Trainer(Lexicon.empty(), "paper-semi-crf", None).train(labelled, clicks, False)
    assert not trained.has_clicks
    assert trained.f1s[0] == 1 > trained.f1s[1]
