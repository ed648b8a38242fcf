"""What a tagger makes of few utterances: long listed names, far cues, and the domain."""

from itertools import product

import pytest

import clicklex
from clicklex.domains.training import train_classifier
from clicklex.evaluation.examples import Example
from clicklex.lexicon.lexicon import Lexicon
from clicklex.tagging.entities import EntityFinder
from clicklex.tagging.training import train_tagger
from clicklex.text.spans import Slot
from clicklex.text.tokens import tokenize

VENDORS = ["amazon", "target", "ikea", "costco"]
DAYS = ["monday", "tuesday", "friday"]


def example(before, value, name, after="", domain=None):
    start = len(before.split())
    slot = Slot(start, start + len(value.split()), name)
    return Example(tokenize(f"{before} {value} {after}"), domain, (slot,))


def found(tagger, lexicon, text, domain=None):
    tokens = tokenize(text)
    finder, matches = EntityFinder(tagger, lexicon), lexicon.match([tokens.words])
    [entities] = finder.find([tokens], matches, domain and [domain])
    assert all(text[each["start"] : each["end"]] == each["value"] for each in entities)
    return [(each["value"], each["entity"]) for each in entities]


def vendors(*names):
    return Lexicon.from_weights({"vendors": dict.fromkeys([*VENDORS, *names], 0.9)})


@pytest.mark.parametrize("listed_in_training", [True, False])
def test_a_listed_name_is_found_whole_though_every_label_has_one_word(listed_in_training):
    frames = [("what did i spend at", "last month"), ("show what i paid to", "")]
    examples = [example(a, name, "vendor", b) for (a, b), name in product(frames, VENDORS)]
    examples += [Example(tokenize(text)) for text in ["what did i spend", "show the best offer"]]
    names = ["taco bell", "bed bath and beyond", "the home depot of new york"]
    tagger = train_tagger(examples, vendors(*names if listed_in_training else []))
    for name in names:
        text = f"what did i spend at {name} last month"
        assert found(tagger, vendors(*names), text) == [(name, "vendor")]
    assert found(tagger, vendors("the best offer"), "show the best offer") == []


def test_a_role_rests_on_a_far_word_that_comes_before_its_slot():
    """Each text has both cues, so only their order tells the roles apart."""
    examples = []
    for day, city in product(DAYS, ["boston", "dallas", "reno", "miami"]):
        for cue, other in [("arriving", "leaving"), ("leaving", "arriving")]:
            before, after = f"fly {cue} there in the day on", f"if i can and {other} from {city}"
            examples.append(example(before, day, cue, after))
    tagger = train_tagger(examples, lexicon := Lexicon.empty())
    for cue, other in [("arriving", "leaving"), ("leaving", "arriving")]:
        text = f"fly {cue} there by then in the day on sunday if i can and {other} from reno"
        assert found(tagger, lexicon, text) == [("sunday", cue)]


def test_a_text_of_many_sentences_is_tagged_as_each_is_alone():
    examples = [each._replace(domain=None) for each in films_and_songs()]
    examples += [Example(tokenize(text)) for text in ["thanks a million", "that is all"]]
    films = dict.fromkeys(["heat", "fargo", "vertigo", "mamma mia again"], 0.9)
    tagger = train_tagger(examples, lexicon := Lexicon.from_weights({"films": films}))
    text = "Play big fish. Thanks a million. Watch Mamma Mia! Again\n" * 40
    assert found(tagger, lexicon, text) == [("big fish", "song"), ("Mamma Mia! Again", "film")] * 40
    unpunctuated = found(tagger, lexicon, "watch heat play big fish " * 40)
    assert unpunctuated == [("heat", "film"), ("big fish", "song")] * 40


def test_the_words_on_both_sides_decide_a_slot_together():
    """Neither side says anything alone, and they are too far apart for one word's features."""
    names = ["one two three four five", "two one five three four", "five four three two one"]
    slots = {("a", "x"): "same", ("b", "y"): "same", ("a", "y"): "other", ("b", "x"): "other"}
    examples = [example(a, name, slot, b) for (a, b), slot in slots.items() for name in names]
    tagger = train_tagger(examples, lexicon := Lexicon.empty())
    name = "three one two five four"
    for (before, after), slot in slots.items():
        assert found(tagger, lexicon, f"{before} {name} {after}") == [(name, slot)]


def test_a_value_that_is_probably_wrong_is_left_out():
    examples = [example("show", "heat", f"slot{number}") for number in range(8)]
    tagger = train_tagger(examples, lexicon := Lexicon.empty())
    assert found(tagger, lexicon, "show heat") == []
    tagger = train_tagger(examples[:2], lexicon)
    assert [value for value, _ in found(tagger, lexicon, "show heat")] == ["heat"]


def films_and_songs():
    names = ["heat", "fargo", "big fish", "blue velvet", "vertigo"]
    return [
        example(verb, name, slot, domain=domain)
        for name in names
        for verb, slot, domain in [("watch", "film", "tv"), ("play", "song", "music")]
    ]


@pytest.mark.parametrize("kind", ["semi-crf", "crf"])
def test_a_sure_domain_rules_out_the_slots_that_it_never_had(kind):
    tagger, lexicon = train_tagger(films_and_songs(), Lexicon.empty(), kind), Lexicon.empty()
    for domain in [None, (None, 0.0), ("a domain that marks no slots", 1.0)]:
        assert found(tagger, lexicon, "watch heat", domain) == [("heat", "film")]
    assert ("heat", "film") not in found(tagger, lexicon, "watch heat", ("music", 0.9))


def test_a_folder_s_slots_agree_with_its_classifier(tmp_path):
    examples, lexicon = films_and_songs(), Lexicon.empty()
    train_tagger(examples, lexicon).save(tmp_path, lexicon)
    swapped = [each._replace(domain="music" if each.domain == "tv" else "tv") for each in examples]
    train_classifier(swapped, lexicon, ["linear"]).save(tmp_path)
    parse = clicklex.load(tmp_path).parse("watch heat")
    assert parse["domain"] == "music"
    assert "film" not in [each["entity"] for each in parse["entities"]]
