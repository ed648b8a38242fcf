"""What `weight` keeps and drops, and what is suggested, on small logs made for each rule."""

import math
from itertools import product

import pytest

import clicklex
from helpers import rows, write_csv

SYLLABLES = ["bo", "ka", "zu", "mi", "ro", "fen", "dax", "ulm"]
# Made-up words, none a near spelling of another.
NAMES = [f"{a}{b}{a}{b}" for a, b in product(SYLLABLES, repeat=2)]
FUNCTION_WORDS = ["of", "in", "as", "why", "the"]
CITIES = ["London", "Paris", "Berlin", "New York", "Chicago"]


def write_lists(folder, lists):
    entries = [(name, phrase) for name, phrases in lists.items() for phrase in phrases]
    return write_csv(folder / "lists.csv", "list_name,phrase", entries)


def dropped(db, name):
    sql = "select phrase from phrase_weights where list_name = ? and not is_kept"
    return {phrase for (phrase,) in rows(db, sql, name)}


def suggested(db, name):
    return dict(rows(db, "select phrase, found_in from list_suggestions where list_name = ?", name))


def notices(db, name):
    return [text for (text,) in rows(db, "select notice from notices") if f"list {name}" in text]


def assert_adds_up(why):
    terms = [each["log_odds_term"] for each in why["sites"] + why["url_clues"]]
    others = ("other_term", "other_url_term", "item_log_odds", "start_log_odds", "prior_log_odds")
    total = sum(terms) + sum(why[name] or 0 for name in others)
    assert 1 / (1 + math.exp(-total)) == pytest.approx(why["weight"], abs=1e-9)


TOWNS, ACTORS, FILMS = NAMES[:10], NAMES[10:22], NAMES[22:34]


@pytest.fixture(scope="module")
def web(build_once):
    log = [(f"other thing {n}", f"https://site{n % 20}.org/{n}", 30) for n in range(100)]
    for town in TOWNS:
        log += [(town, f"https://{site}/{town}", 40) for site in ("maps.example", "travel.test")]
    for word in [*FUNCTION_WORDS, "irony", "whom"]:
        log.append((word, f"https://dictionary.example/{word}", 50))
    # Actors and films share a site, and differ only in their paths.
    log += [(name, f"https://screen.example/person/{name}-biography", 40) for name in ACTORS]
    log += [(name, f"https://screen.example/title/{name}-reviews", 40) for name in FILMS]
    log += [(f"weather in {town}", f"https://maps.example/{town}", 20) for town in TOWNS[:2]]
    log += [
        ("weather in quenvale", "https://maps.example/quenvale", 90),
        ("weather in secretville", "https://maps.example/secretville", 2),
        (f"{TOWNS[0]} my clinic", "https://clinic.example/patients/janedoe", 1),
        (TOWNS[0], "https://maps.example/reset/onetimetoken", 20),
    ]
    lists = {
        "places": [*TOWNS, *FUNCTION_WORDS],
        "seeds": TOWNS[:3],
        "actors": [*ACTORS, *FILMS[:2]],
        "unseen": [*CITIES, "Hotel", "Bus", "90210"],
    }
    return build_once(
        "weights-web",
        lambda folder: {
            "clicks": write_csv(folder / "log.csv", "query,url,clicks", log),
            "lists": write_lists(folder, lists),
        },
    )


def test_junk_of_one_kind_does_not_vouch_for_itself(web):
    assert dropped(web, "places") == set(FUNCTION_WORDS)


def test_with_no_clicks_only_everyday_words_are_dropped(web):
    assert dropped(web, "unseen") == {"Hotel", "Bus"}


def test_urls_tell_apart_kinds_that_share_a_site(web):
    weights = dict(rows(web, "select phrase, weight from phrase_scores where list_name = 'actors'"))
    assert min(weights[name] for name in ACTORS) > 0.1 + max(weights[name] for name in FILMS[:2])


def test_three_seeds_find_their_kind_also_inside_longer_queries(web):
    expected = dict.fromkeys(TOWNS[3:], "query") | {"quenvale": "longer queries"}
    assert suggested(web, "seeds") == expected


@pytest.mark.parametrize(
    ("name", "phrase"),
    [("places", TOWNS[0]), ("places", "why"), ("actors", FILMS[0]), ("seeds", "quenvale")],
)
def test_an_explanation_adds_up(web, name, phrase):
    why = clicklex.open(web).explain(name, phrase, 1)
    assert len(why["sites"]) == 1
    assert_adds_up(why)


def test_an_explanation_names_only_what_may_be_shared(web):
    warehouse = clicklex.open(web)
    assert "biography" in str(warehouse.explain("actors", ACTORS[0]))
    why = str(warehouse.explain("places", TOWNS[0]))
    assert "maps.example" in why
    assert not [secret for secret in ("clinic", "janedoe", "onetimetoken") if secret in why]


TEAMS, PLAYERS, COACHES = NAMES[:44], NAMES[44:54], NAMES[54:60]
STAR = PLAYERS[0]


def site_log():
    """Teams fill most of it. The best-known player has a namesake who is a coach."""
    log = [(name, f"t{n}", 200, "team", f"FC {name}") for n, name in enumerate(TEAMS)]
    log += [(f"fc {name}", f"t{n}", 100, "team", f"FC {name}") for n, name in enumerate(TEAMS[:8])]
    log += [(name, f"p{n}", 300, "player", name) for n, name in enumerate(PLAYERS)]
    log += [(name, f"c{n}", 300, "coach", name) for n, name in enumerate(COACHES)]
    log += [
        (STAR, "c-namesake", 2, "coach", STAR),
        ("the gaffer", "c0", 80, "coach", COACHES[0]),
        (TEAMS[0], "c-unsearched", 9, "coach", "Quen Vale"),
        (TEAMS[0], "c-private", 1, "coach", "Jane Doe"),
    ]
    return log


@pytest.fixture(scope="module")
def site(build_once):
    lists = {
        "clubs": [*(f"FC {name}" for name in TEAMS[:5]), STAR],
        "coaches": [*COACHES[:4], STAR],
        "players": PLAYERS,
        "towns": [*TEAMS[20:30], *(f"Old {name}" for name in NAMES)],
    }
    return build_once(
        "weights-site",
        lambda folder: {
            "clicks": write_csv(folder / "log.csv", "query,url,clicks,category,title", site_log()),
            "lists": write_lists(folder, lists),
        },
    )


def test_a_kind_that_fills_the_log_is_kept_and_grown(site):
    assert dropped(site, "clubs") == {STAR}
    found = {phrase.removeprefix("fc ") for phrase in suggested(site, "clubs")}
    assert found == set(TEAMS[5:])


def test_a_name_on_two_lists_goes_by_whose_page_is_clicked(site):
    assert dropped(site, "coaches") == {STAR}
    assert dropped(site, "players") == set()
    why = clicklex.open(site).explain("coaches", STAR)
    assert why["agreement"] < 0.01
    assert_adds_up(why)


def test_suggestions_are_of_the_kind_and_no_other_name_for_an_entry(site):
    expected = dict.fromkeys(COACHES[4:], "query") | {"quen vale": "catalog"}
    assert suggested(site, "coaches") == expected
    assert_adds_up(clicklex.open(site).explain("coaches", "Quen Vale"))


def test_a_list_that_leads_to_another_kind_gets_a_note_and_no_suggestion(site):
    [notice] = notices(site, "towns")
    assert "category team" in notice
    assert suggested(site, "towns") == {}
    assert notices(site, "clubs") == []


@pytest.mark.slow
def test_sites_that_tell_nothing_leave_a_list_as_it_is(build_once):
    log = [row[:3] for row in site_log()]
    # Some players' queries share an item, which makes the others no less players.
    log += [(name, "p-famous", 900) for name in PLAYERS[:4]]
    db = build_once(
        "weights-ids",
        lambda folder: {
            "clicks": write_csv(folder / "log.csv", "query,url,clicks", log),
            "lists": write_lists(folder, {"players": PLAYERS}),
        },
    )
    assert dropped(db, "players") == set()
    assert rows(db, "select max(abs(weight - specificity)) < 1e-9 from phrase_scores") == [(True,)]
    [notice] = notices(db, "players")
    assert "come from its words alone" in notice


@pytest.mark.slow
def test_brands_are_found_where_the_titles_begin(build_once):
    brands = [*NAMES[:4], "quen vale"]
    goods = ["drill", "saw", "white lamp", "hose", "tap", "white door"]
    items = [(f"{b} {good}", f"sku{n}") for n, (b, good) in enumerate(product(brands, goods))]
    db = build_once(
        "weights-shop",
        lambda folder: {
            "clicks": write_csv(folder / "log.csv", "query,url,clicks", [(*i, 20) for i in items]),
            "catalog": write_csv(folder / "catalog.csv", "title,sku", items),
            "lists": write_lists(folder, {"brands": brands[:3]}),
        },
    )
    assert suggested(db, "brands") == dict.fromkeys(brands[3:], "catalog")
