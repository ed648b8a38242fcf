"""A classifier from clicks and a catalogue, on a copy of the sample whose tables are replaced."""

import shutil

import pytest

import clicklex
from clicklex.cli.train_domains import print_result
from clicklex.domains import categories
from clicklex.domains.categories import load_category_examples
from helpers import execute

SHOP = """
    create or replace table main_steps.url_items as select '1.0' as url, '1' as item;
    create or replace table catalog_items as from (values
        ('1', 'Kohler Basin Faucet', 'kohler basin faucet', 'bath', 60, true),
        ('2', 'Cordless Hammer Drill', 'cordless hammer drill', 'tools', 40, true),
        ('3', 'Shower Curtain', 'shower curtain', 'bath', 0, true),
        ('4', 'Order of Zebediah', 'order of zebediah', 'tools', 1, false)
    ) as items (url, title, normalized, category, clicks, is_catalogued);
    create or replace table query_url_clicks as from (values
        ('sink tap', '1.0', 30), ('screw gun', '2', 30), ('screw gun', '1', 10),
        ('sale', '1', 5), ('sale', '2', 5), ('quixotic', '4', 1), ('quixotic', '1', 2)
    ) as clicks (query, url, clicks);
    create or replace table queries as
    select query, sum(clicks) as clicks, sum(clicks) >= 5 as is_shareable
    from query_url_clicks group by query;
    delete from utterances;
"""


@pytest.fixture
def shop(sample_warehouse, tmp_path):
    execute(db := shutil.copy(sample_warehouse, tmp_path), SHOP)
    return clicklex.open(db)


def label(shop, *rows):
    for number, (text, domain) in enumerate(rows):
        sql = "insert into utterances (utterance_id, text, domain) values (?, ?, ?)"
        execute(shop.path, sql, -number, text, domain)


def domains(model, *texts):
    return [each["domain"] for each in clicklex.load(model).parse_batch(texts)]


def test_examples_by_hand(shop):
    found = load_category_examples(shop)
    # "sale" has no main category, and "quixotic" is private, as is the page that only it led to.
    queries = [(each.tokens.text, each.domain) for each in found.queries]
    assert queries == [("screw gun", "tools"), ("sink tap", "bath")]
    assert {title.example.tokens.text: title.weight for title in found.titles} == pytest.approx(
        {
            "Kohler Basin Faucet": 0.15 + 0.85 * (45 / (45 + 30)) ** 0.5,
            "Cordless Hammer Drill": 0.15 + 0.85 * (35 / (35 + 30)) ** 0.5,
            "Shower Curtain": 0.15,
        }
    )


def test_a_large_catalogue_is_cut_down_evenly(shop, monkeypatch):
    monkeypatch.setattr(categories, "MOST_TEXTS", 2)
    titles = {title.example.tokens.text for title in load_category_examples(shop).titles}
    assert titles == {"Kohler Basin Faucet", "Cordless Hammer Drill"}
    monkeypatch.setattr(categories, "MOST_CATEGORIES", 1)
    found = load_category_examples(shop)
    assert (found.categories, found.left_out_count) == (("bath",), 1)


def test_with_no_labels_new_queries_get_a_category_and_no_private_word_is_kept(shop, tmp_path):
    result = shop.train_domains(model := tmp_path / "model", kind="linear")
    assert (result["utterances"], result["queries"], result["titles"]) == (0, 2, 3)
    assert domains(model, "taps", "curtain rod", "nail gun") == ["bath", "bath", "tools"]
    stored = b"".join(path.read_bytes() for path in model.glob("domains-*/*"))
    assert b"screw" in stored and b"quixotic" not in stored and b"zebediah" not in stored


def test_labels_add_to_the_categories_and_win(shop, tmp_path):
    label(shop, ("Sink tap!", "Tools"), ("where is my parcel", "help"))
    shop.train_domains(model := tmp_path / "model", kind="linear")
    found = domains(model, "sink tap", "drill", "my parcel", "shower")
    assert found == ["Tools", "Tools", "help", "bath"]


def test_intents_are_another_task_unless_asked_for_and_conflicts_are_told(shop, tmp_path, capsys):
    label(shop, ("Ciao!", "greet"), ("ciao", "leave"), ("hello", "greet"), ("Hello", "greet"))
    result = shop.train_domains(tmp_path / "model", kind="linear", click_features=False)
    assert result["domain_count"] == 2 and "--categories" in result["notes"][0]
    assert result["conflicts"].to_dict("records") == [
        {"text": "ciao", "domains": ["greet", "leave"]}
    ]
    print_result(result)
    assert "ciao   greet, leave" in capsys.readouterr().out
    both = shop.train_domains(tmp_path / "model", kind="linear", categories=True)
    assert both["domain_count"] == 4


def test_a_regex_helps_to_tell_the_domain_and_emoji_do_not_conflict(shop, tmp_path):
    codes = [("where is AB-1234", "track"), ("find ZX-9981", "track"), ("check QQ-0012", "track")]
    others = ["where is the shop", "find a shop near me", "check opening hours", "what time", "👍"]
    label(shop, *codes, *((text, "ask") for text in others), ("👎", "complain"))
    rules = "insert into main_steps.stg_slot_rules (kind, name, text) values ('regex', ?, ?)"
    for name, expression in [("parcel", r"[A-Z]{2}-\d{4}"), ("broken", "(")]:
        execute(shop.path, rules, name, expression)
    result = shop.train_domains(tmp_path / "model", kind="linear", click_features=False)
    found = domains(tmp_path / "model", "KL-5555", "cancel kl-5555 now", "cancel klm-55 now")
    assert found == ["track", "track", "ask"]
    assert any("broken is not valid" in note for note in result["notes"])
    assert result["conflicts"].empty


def test_one_category_is_nothing_to_learn(shop, tmp_path):
    execute(shop.path, "update catalog_items set category = 'bath'")
    with pytest.raises(clicklex.ClicklexError, match="no two categories"):
        shop.train_domains(tmp_path / "model")
