"""A made-up shop, from its files to its aliases, mentions and exports."""

import json
import math
import shutil

import pytest
import yaml
from click.testing import CliRunner

import clicklex
from clicklex.cli.main import command
from clicklex.errors import ClicklexError
from helpers import rows, write_csv, write_lines

CATALOG = [
    (1, "Vorlanta Deck Paint", "paint", "Vorlanta"),
    (2, "Vorlanta Primer", "paint", "Vorlanta"),
    (3, "Quenmore Bay Ceiling Fan", "fans", "Quenmore Bay"),
    (4, "Quenmore Bay Eagle Desk Fan", "fans", "Quenmore Bay"),
    (5, "Rustex-Oleo Spray", "paint", "Rustex-Oleo"),
    (6, "Harwick Tools Saw", "tools", "Harwick Tools"),
    (7, "Drimble Sander", "tools", "Drimble"),
    (8, "Eagle Ladder", "tools", "Eagle"),
    (20, "Wexhampton", "team", ""),
    (21, "Brenfica", "team", ""),
    (22, "Lio Marsi", "player", ""),
    (23, "Marsi", "player", ""),
    (24, "Marsi", "coach", ""),
    (25, "Abel Ferro", "coach", ""),
]
CLICKS = [
    ("vorlanta paint", "1", 12),
    ("vorlanta paint", "2.0", 4),
    ("vorlnata primer", "2", 1),
    ("vorlanta", "1", 1),
    ("vorlamta stain", "7", 1),
    ("quenmore bay fan", "3", 30),
    ("quenmore fan", "3", 13),
    ("quenmore fan", "4", 12),
    ("rustexoleo", "5", 2),
    ("harwick for ann", "6", 3),
    ("drimbel", "7", 40),
    ("eagle fan", "4", 36),
    ("fan", "3", 50),
    ("fan", "1", 50),
    ("foxes", "20", 900),
    ("brenfica", "21", 400),
    ("marsi", "22", 398),
    ("marsi", "24", 2),
    ("abel ferro", "25", 50),
    ("opening hours", "/help", 497),
]
BRANDS = [
    ("Vorlanta", "v1", "VRL|Vorlanta Paints"),
    *[(name, "", "") for name in ("Quenmore Bay", "Rustex-Oleo", "Harwick Tools", "Drimble")],
    *[(name, "", "") for name in ("Eagle", "Zolvex")],
]
OVERRIDES = [("brands", "Drimble", "drimbel", 0), ("BRANDS", "drimble", "The Sander People", 1)]


def write_inputs(folder):
    return {
        "clicks": write_csv(folder / "log.csv", "query,sku,clicks", CLICKS),
        "catalog": write_csv(folder / "items.csv", "sku,title,category,Brand", CATALOG),
        "lists": write_csv(folder / "brands.csv", "phrase,id,aliases", BRANDS),
        "overrides": write_csv(folder / "fixes.csv", "list,phrase,alias,weight", OVERRIDES),
        "catalog_lists": "title",
        "min_shared_clicks": 10,
    }


@pytest.fixture(scope="module")
def db(build_once):
    return build_once("catalog", write_inputs)


@pytest.fixture(scope="module")
def shop(db):
    return clicklex.open(db)


def invoke(db, *arguments):
    words = list(map(str, [*arguments, "--db", db]))
    result = CliRunner().invoke(command, words, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


def test_the_summary_gives_the_share_matched_and_what_each_list_stands_for(shop):
    summary = shop.summary()
    assert summary["totals"]["clicks"] - summary["catalog"]["matched_clicks"] == 497
    found = {each["list_name"]: (each["attribute"], each["category"]) for each in summary["lists"]}
    assert found.keys() == {"brands", "paint", "fans", "tools", "team", "player", "coach"}
    assert (found["brands"], found["team"]) == (("brand", None), ("title", "team"))


def test_an_entry_is_weighed_by_the_clicks_on_its_own_items(db):
    query = "select normalized, log_odds from phrase_agreements where list_name = 'brands'"
    log_odds = dict(rows(db, query))
    # Queries of 16, 1 and 1 clicks give 6 votes for, and one click is unrelated.
    # For Eagle, one query of 36 gives 6 against.
    assert log_odds["vorlanta"] == pytest.approx(math.log(6.5 / 0.7))
    assert log_odds["eagle"] == pytest.approx(math.log(0.5 / 6.5))
    assert "zolvex" not in log_odds


def test_each_kind_of_alias_is_found_and_only_safe_ones_may_be_shared(db):
    query = "select alias, phrase, kind, is_shareable from phrase_aliases where list_name in ?"
    assert {row for row in rows(db, query, ["brands", "team"]) if row[2] != "form"} == {
        ("VRL", "Vorlanta", "given", True),
        ("Vorlanta Paints", "Vorlanta", "given", True),
        ("The Sander People", "Drimble", "given", True),
        ("vorlnata", "Vorlanta", "misspelling", True),
        ("vorlamta", "Vorlanta", "misspelling", True),
        ("quenmore", "Quenmore Bay", "short", True),
        ("rustexoleo", "Rustex-Oleo", "short", True),
        ("harwick", "Harwick Tools", "short", False),
        ("foxes", "Wexhampton", "nickname", True),
    }


def test_an_alias_s_clicks_count_for_its_entry(db):
    query = "select clicks, containing_clicks from phrase_scores where phrase = ?"
    assert rows(db, query, "Wexhampton") == [(900, 0)]
    assert rows(db, query, "Quenmore Bay") == [(0, 55)]
    assert rows(db, query, "Drimble") == [(0, 0)]
    assert rows(db, "select clicks from phrase_aliases where alias = 'quenmore'") == [(25,)]


def test_an_override_of_an_alias_leaves_the_entry_s_weight(db):
    assert rows(db, "select source from phrase_weights where phrase = 'Drimble'") == [("weight",)]


def test_entries_have_ids_and_the_clicks_of_their_items(db):
    query = "select id, popularity from phrase_weights where phrase = ?"
    assert rows(db, query, "Vorlanta") == [("v1", 12 + 4 + 1 + 1 + 50)]
    assert rows(db, query, "Wexhampton") == [("20", 900)]
    assert rows(db, query, "Zolvex") == [(None, 0)]


def test_mentions_get_the_entry_that_was_clicked(db):
    query = "select list_name, phrase, mention, id from query_entities where query = ?"
    assert rows(db, query, "quenmore fan") == [("brands", "Quenmore Bay", "quenmore", None)]
    assert rows(db, query, "marsi") == [("player", "Lio Marsi", "marsi", "22")]
    assert "Eagle" not in {row[1] for row in rows(db, query, "eagle fan")}


def test_a_query_s_categories_follow_its_clicks(db):
    query = "select category, probability from query_categories where query = ? order by 1"
    assert rows(db, query, "fan") == [("fans", 0.5), ("paint", 0.5)]
    assert rows(db, query, "opening hours") == []


def test_the_command_shows_shareable_aliases_and_counts_the_rest(db, shop):
    result = invoke(db, "aliases", "Brands", "--json")
    shown = [each["alias"] for each in json.loads(result.stdout)]
    assert shown == list(shop.aliases("brands")["alias"]) and shown[0] == "quenmore"
    assert "harwick" not in shown and "1 more come from queries under" in result.stderr
    assert list(shop.aliases("brands", "quenmore bay")["alias"]) == ["quenmore"]


def test_explain_accounts_for_an_alias(db, shop):
    why = shop.explain("team", "Foxes")
    parts = [why["alias"][f"{part}_log_odds"] for part in ("spelling", "title", "click")]
    assert why["phrase"] == "Wexhampton"
    assert 1 / (1 + math.exp(-sum(parts))) == pytest.approx(why["alias"]["confidence"])
    assert '"foxes" is a nickname of Wexhampton.' in invoke(db, "explain", "team", "foxes").stdout
    assert shop.explain("team", "Wexhampton")["alias"] is None
    with pytest.raises(ClicklexError, match="not on the list"):
        shop.explain("brands", "harwick")


def test_suggesters_rank_by_popularity(shop):
    assert shop.export("team", to="solr-suggest").content.decode().splitlines() == [
        "Wexhampton\t1900\t20",
        "foxes\t1899\t20",
        "Brenfica\t1400\t21",
    ]
    lines = shop.export("brands", to="opensearch").content.splitlines()[1::2]
    weights = {each["phrase"]: each["suggest"]["weight"] for each in map(json.loads, lines)}
    # Three clicks could be one person's, so they are not told.
    assert weights["Quenmore Bay"] == 1000 + 141 and weights["Harwick Tools"] <= 1000


def test_exports_hold_the_shareable_aliases(shop):
    blocks = yaml.safe_load(shop.export("brands", to="rasa").content)["nlu"]
    synonyms = {each["synonym"]: each["examples"] for each in blocks[1:]}
    assert synonyms["Quenmore Bay"] == "- quenmore\n" and "Harwick Tools" not in synonyms
    rules = shop.export(to="synonyms").content.decode().splitlines()
    assert {"foxes => foxes, wexhampton", "vrl => vrl, vorlanta"} < set(rules)
    assert not {"harwick => harwick, harwick tools", "drimbel => drimbel, drimble"} & set(rules)


def test_an_unknown_column_is_refused_with_the_choices(db, tmp_path):
    copy = clicklex.open(shutil.copy(db, tmp_path / "copy.duckdb"))
    with pytest.raises(ClicklexError, match=r"no column 'maker'.*brand, category, title"):
        copy.build(catalog_lists="maker")


@pytest.mark.slow
def test_with_no_lists_the_build_prints_the_choices_and_a_column_makes_one(tmp_path):
    inputs, db = write_inputs(tmp_path), tmp_path / "shop.duckdb"
    result = invoke(db, "build", "--clicks", inputs["clicks"], "--catalog", inputs["catalog"])
    assert "14 items match 80.1% of the clicks" in result.stdout
    assert ["brand", "6"] in [line.split() for line in result.stdout.splitlines()]
    invoke(db, "build", "--set", "catalog_lists=BRAND")
    found = rows(db, "select list_name, phrase from phrase_weights")
    assert set(found) == {("brand", brand) for *_, brand in CATALOG if brand}


@pytest.mark.slow
def test_misspellings_are_found_without_a_catalogue(tmp_path):
    clicks = [
        ("zorvath rising cast", "https://films.example/1", 9),
        ("zorvat rising", "https://films.example/1", 1),
        ("zorvath risinh", "https://dentist.example/", 1),
        ("zorvath", "https://films.example/1", 50),
        ("kelmar ii", "https://films.example/2", 9),
        ("kelmar iii", "https://films.example/2", 9),
    ]
    films = clicklex.build(
        tmp_path / "films.duckdb",
        clicks=write_csv(tmp_path / "log.csv", "query,url,clicks", clicks),
        lists=write_lines(tmp_path / "films.txt", ["Zorvath Rising", "Kelmar II"]),
    )
    assert list(films.aliases("films").query("kind != 'form'")["alias"]) == ["zorvat rising"]
    assert films.sql("from phrase_agreements").empty
