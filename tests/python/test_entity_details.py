"""An entity's confidence and role, and Rasa's synonyms and regexes."""

import numpy as np
import pytest

import clicklex
from clicklex.tagging.calibration import Calibration
from clicklex.text.patterns import Pattern
from clicklex.text.spans import Span
from clicklex.warehouse.connection import open_warehouse
from helpers import write_lines

PORTS = ["Oslo", "Bergen", "Kiel", "Hook of Holland", "Visby", "Turku"]
SAILINGS = ["sail from {a} to {b}", "a cabin to {b} out of {a}", "{b} is where i go, leaving {a}"]


def port(name, role):
    return f'[{name}]{{"entity": "port", "role": "{role}"}}'


def write_inputs(folder):
    pairs = list(zip(PORTS[:5], PORTS[1:5] + PORTS[:1], strict=True))
    examples = [
        *(f.format(a=port(a, "from"), b=port(b, "to")) for f in SAILINGS for a, b in pairs),
        *(f"the weather in [{name}](port)" for name in PORTS[:4]),
        'the weather in [Christiania]{"entity": "port", "value": "Oslo"}',
        "i grew up in Turku",
        *(f"find ticket [{code}](ticket)" for code in ("AB-123", "CD-456", "EF-789")),
        *(f"we are [{count}](people) adults" for count in (2, 3)),
        *(f"it was {year} or so" for year in (1999, 2005, 2010)),
        *(f"i want a [{size}](cabin) room" for size in ("large", "small")),
    ]
    blocks = {
        "intent: book": examples,
        "synonym: Hook of Holland": ["the dutch side"],
        "synonym: large": ["roomy"],
        "regex: ticket": [r"[A-Z]{2}-\d{3}", "(unclosed"],
        "regex: people": [r"\d+"],
        "regex: greeting": ["hey+"],
    }
    lines = ["nlu:"]
    for heading, texts in blocks.items():
        lines += [f"- {heading}", "  examples: |", *(f"    - {text}" for text in texts)]
    return {
        "utterances": write_lines(folder / "nlu.yml", lines),
        "lists": write_lines(folder / "ports.csv", ["phrase,id", *(f"{p},#{p}" for p in PORTS)]),
    }


@pytest.fixture(scope="module")
def trained(build_once, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ferries")
    with open_warehouse(build_once("ferries", write_inputs)) as warehouse:
        return warehouse.train_tagger(folder), clicklex.load(folder)


def found(trained, text, *keys):
    return [tuple(map(each.get, ("value", *keys))) for each in trained[1].parse(text)["entities"]]


@pytest.mark.slow
def test_a_role_follows_the_words_around_the_value(trained):
    assert found(trained, "sail to Visby from Kiel", "role") == [("Visby", "to"), ("Kiel", "from")]
    assert found(trained, "the weather in Visby", "role") == [("Visby", None)]


@pytest.mark.slow
def test_a_synonym_gives_the_entry_that_it_stands_for(trained):
    assert found(trained, "sail from Christiania to the Dutch side", "list", "entry", "id") == [
        ("Christiania", "ports", "Oslo", "#Oslo"),
        ("the Dutch side", "ports", "Hook of Holland", "#Hook of Holland"),
    ]
    assert found(trained, "i want a roomy room", "list", "entry") == [("roomy", "cabin", "large")]


@pytest.mark.slow
def test_a_regex_applies_unless_the_labels_speak_against_it(trained):
    assert found(trained, "it was zz-000 or so", "entity", "confidence") == [
        ("zz-000", "ticket", pytest.approx(0.8, abs=0.2))
    ]
    assert found(trained, "it was 1987 or so") == []
    notes = "\n".join(trained[0]["notes"])
    assert "ticket finds no entities, since it is not valid" in notes
    assert "people finds no entities, since most of its matches" in notes
    assert "greeting finds no entities, since no slot" in notes


@pytest.mark.slow
def test_training_reports_a_listed_name_that_was_left_unlabelled(trained):
    [row] = trained[0]["unlabelled"].to_dict("records")
    assert (row["phrase"], row["text"], row["line"]) == ("Turku", "i grew up in Turku", 24)
    assert 'Turku in "i grew up in Turku"' in trained[0]["notes"][-1]


def test_a_pattern_matches_whole_words_and_gives_up_on_an_endless_search():
    pattern = Pattern("code", r"[a-z]\d")
    assert pattern.spans("A1, xb2 c33 号d4") == [Span(0, 2, "code"), Span(13, 15, "code")]
    assert pattern.measured([("a1 b2 c3", [Span(0, 2, "code")])]).confidence == 2 / 5
    assert Pattern("slow", r"(a|aa)+\1b").spans("a" * 5000) == []


def test_calibration_recovers_the_line_that_made_the_labels():
    random = np.random.default_rng(0)
    log_odds = random.uniform(-2, 10, 20_000)
    is_right = random.random(len(log_odds)) < 1 / (1 + np.exp(1 - 0.3 * log_odds))
    assert Calibration.fit(np.exp(-log_odds), is_right) == pytest.approx((0.3, -1), abs=0.05)
    assert Calibration.fit([], []) == Calibration()
