"""The report: what its file holds, and what a person can do with it in a browser."""

import csv
import gzip
import json
import math
import re
import shutil
from base64 import b64decode
from collections import Counter

import duckdb
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect, sync_playwright

import clicklex
from clicklex.cli.report import command
from clicklex.errors import FileError
from clicklex.ingest.formats.spreadsheets import as_cell, from_cell
from clicklex.warehouse.build import build
from firefox import firefox_tab
from helpers import execute, override, rows, run, with_steps, write_csv

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
ODD_LIST = "=<i>odd"
ODD_TITLES = [
    "=1+1",
    "no",
    "</script>",
    "a, b => c",
    '"Crocodile" Dundee',
    "@home; =2",
    "'=quoted",
    "'Til Death",
    "<img src=x onerror=alert(1)>",
    "$parts {bar}",
    "千と千尋",
]
FILMS = [
    "Amélie",
    "Heat",
    "HEAT",
    "Heat Wave",
    "Quiet Zebra",
    "Rashomon",
    "Solaris",
    "Hotel",
    "!!!",
]
CLICKS = [
    *[
        (title, f"https://{site}/{number}", 20)
        for number, title in enumerate(["amelie", "heat", "rashomon", "solaris", "stalker"])
        for site in ("imdb.com", "mubi.com")
    ],
    *[(f"errand {number}", f"https://shop{number % 5}.com/", 30) for number in range(30)],
    ("hotel", "https://shop1.com/", 45),
    ("hotel", "https://shop2.com/", 5),
    ("heat cast", "https://imdb.com/cast", 5),
    # One click short of being shared: a longer query, a phrase's own, and one fit to be suggested.
    ("heat rash private", "https://private-clinic.org/", 3),
    ("heat rash private", "https://shop2.com/", 1),
    ("quiet zebra", "https://private-forum.org/", 3),
    ("quiet zebra", "https://imdb.com/zebra", 1),
    ("private premiere", "https://mubi.com/premiere", 4),
    ("what is the private heat cast", "https://imdb.com/cast", 4),
    ("solaris", "https://admin:hunter2@films.net/a?token=hunter2", 9),
    ("solaris", "admin:hunter2@films.org/a", 9),
    ("solaris", "item-7?token=hunter2", 9),
]
OVERRIDES = [
    ("films", "Hotel", 0.25),
    ("films", "Added Before", 1),
    ("films", "Rashomon", 0),
    ("a list that is gone", "Kept Anyway", 0.75),
]


@pytest.fixture(scope="module")
def warehouse(build_once):
    def write_inputs(folder):
        entries = [("films", each) for each in FILMS]
        entries += [(ODD_LIST, as_cell(each)) for each in ODD_TITLES]
        return {
            "clicks": str(write_csv(folder / "clicks.csv", "query,url,clicks", CLICKS)),
            "lists": str(write_csv(folder / "lists.csv", "list_name,phrase", entries)),
            "overrides": str(write_csv(folder / "old.csv", "list_name,phrase,weight", OVERRIDES)),
            "min_clicks": 1,
        }

    return build_once("report", write_inputs)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("the report is tested in Chromium, and there is no `chromium` on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def open_report(browser, tmp_path):
    """Open a warehouse's report. Any error, pop-up or request for another file fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    page = context.new_page()
    page.set_default_timeout(20_000)
    expect.set_options(timeout=20_000)
    problems = []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: message.type == "error" and problems.append(message))
    page.on("dialog", lambda box: box.accept() if box.type == "confirm" else problems.append(box))
    own = re.compile(r"data:|blob:|file:.*/report\.html")
    page.on("request", lambda request: own.match(request.url) or problems.append(request.url))

    def opened(db, *options, list_name="films"):
        page.goto("about:blank")
        page.goto(write_report(db, tmp_path, *options).as_uri())
        expect(page.locator("main")).to_be_visible()
        choose_list(page, list_name)
        return page

    yield opened
    context.close()
    assert problems == []


def write_report(db, folder, *options):
    out = folder / "report.html"
    arguments = ["--db", str(db), "--out", str(out), *options]
    assert CliRunner().invoke(command, arguments, catch_exceptions=False).exit_code == 0
    return out


def unpacked(report):
    found = re.findall(r'id="part/([^"]+)">([^<]*)<', report.read_text(encoding="utf-8"))
    return {name: json.loads(gzip.decompress(b64decode(content))) for name, content in found}


def changed_copy(db, folder, sql="select 1"):
    copy = shutil.copy(db, folder / "copy.duckdb")
    with with_steps(duckdb.connect(copy)) as connection:
        connection.execute(sql)
    return copy


def choose_list(page, name):
    page.select_option("#list", label=name)
    expect(page.locator("h1")).to_have_text(name)
    page.click("#view-all")


def shown_phrases(page):
    return page.locator("#rows .phrase").all_text_contents()


def mark(page, verdict, phrase):
    page.get_by_role("button", name=f"{verdict} {phrase}", exact=True).click()


def download(page, path):
    with page.expect_download() as started:
        page.click("#download")
    started.value.save_as(path)
    return path


def table_of(locator):
    return [row.locator("td").all_text_contents() for row in locator.locator("tbody tr").all()]


def explanation_of(page, phrase):
    page.fill("#search", phrase)
    expect(page.locator("#why h2")).to_have_text(phrase)
    return {site: figures for site, *figures in table_of(page.locator("#why"))}


def number(text):
    return float(text.replace("−", "-").replace(",", "").removesuffix("%"))


def kept_in(db, threshold):
    sql = "select count(*) from phrase_weights where list_name = 'films' and weight >= ?"
    return str(rows(db, sql, threshold)[0][0])


@pytest.mark.parametrize("text", [*ODD_TITLES, "-1", "+1", "''@", "＝1", "'", ""])
def test_a_cell_is_no_formula_and_reads_back(text):
    assert not as_cell(text).startswith(tuple("=+-@＝"))
    assert from_cell(as_cell(text)) == text


def test_no_rare_query_credential_or_query_string_is_in_the_file(warehouse, tmp_path):
    # A build keeps secrets out of the names of sites, but an older warehouse may have one there.
    rename = "update {} set site = 'item-7?token=hunter2' where site = 'item-7'"
    tables = ["query_site_clicks", "site_ratios", "phrase_site_clicks"]
    warehouse = changed_copy(warehouse, tmp_path, ";".join(map(rename.format, tables)))
    report = write_report(warehouse, tmp_path)
    everything = report.read_text(encoding="utf-8") + json.dumps(unpacked(report))

    assert rows(warehouse, "from phrase_evidence where site like 'private-%'")
    assert rows(warehouse, "from phrase_evidence where site like '%hunter2%'")
    assert rows(warehouse, "from query_pairs where nl_query like '%private%'")
    assert not re.findall(r"private|hunter2|token=", everything)
    assert str(warehouse.parent) not in everything
    assert "films.net" in everything
    assert "stalker" in everything


def test_the_same_warehouse_gives_the_same_file(sample_warehouse, tmp_path):
    first = write_report(sample_warehouse, tmp_path).read_bytes()
    assert write_report(sample_warehouse, tmp_path).read_bytes() == first


def test_a_warehouse_with_nothing_to_show_is_refused(warehouse, tmp_path):
    db = changed_copy(warehouse, tmp_path, "delete from list_coverage; delete from query_pairs")
    with pytest.raises(FileError, match="--lists"):
        write_report(db, tmp_path)
    assert not (tmp_path / "report.html").exists()


def test_rare_queries_add_no_clicks_or_sites_to_an_explanation(warehouse, open_report):
    page = open_report(warehouse)

    heat = explanation_of(page, "Heat")
    assert set(heat) == {"imdb.com", "mubi.com", "the rest", "its words alone", "Total"}
    assert heat["Total"][:2] == ["40", "5"]
    zebra = explanation_of(page, "Quiet Zebra")
    assert set(zebra) == {"rare queries and sites", "its words alone", "Total"}
    assert zebra["Total"][:2] == ["–", "–"]
    expect(page.locator("#why")).not_to_contain_text("diff_ratio")


def test_an_explanation_adds_up_to_the_weight(sample_warehouse, open_report):
    page = open_report(sample_warehouse)
    [(weight,)] = rows(
        sample_warehouse, "select weight from phrase_scores where phrase = 'Rocky II'"
    )

    *terms, total = (number(cells[-1]) for cells in explanation_of(page, "Rocky II").values())

    assert len(terms) > 4
    assert sum(terms) == pytest.approx(total, abs=0.06)
    assert 1 / (1 + math.exp(-total)) == pytest.approx(weight, abs=0.002)
    expect(page.locator("#why")).to_contain_text("rocky two")


def test_the_site_tables_are_the_papers(warehouse, open_report):
    page = open_report(warehouse)
    # By hand from CLICKS: the list's queries have 241 clicks, and the log 1,198.
    share, background = 81 / 241, 110 / 1198

    effects = [
        [cells[0] for cells in table_of(t)] for t in page.locator("#site-effects table").all()
    ]
    assert "imdb.com" in effects[0] and "shop1.com" in effects[1]
    most_clicked, _, in_favour, against = map(table_of, page.locator("#site-tables table").all())

    assert most_clicked[0] == ["imdb.com", f"{share:.1%}"]
    ratio = share / background
    figures = [f"{share:.1%}", f"{background:.1%}", f"{ratio:.2f}", f"{math.log(ratio):+.2f}"]
    assert ["imdb.com", *figures] in in_favour
    assert against[0][0] == "shop2.com"


@pytest.mark.parametrize("options", [[], ["--max-phrases", "20"]])
def test_the_slider_counts_the_whole_list(sample_warehouse, open_report, options):
    page = open_report(sample_warehouse, *options)
    expect(page.locator("#kept")).to_have_text(kept_in(sample_warehouse, 0.5))

    for threshold in ("0", "0.29", "0.801", "1"):
        page.fill("#threshold", threshold)
        expect(page.locator("#kept")).to_have_text(kept_in(sample_warehouse, float(threshold)))

    page.click("#reset")
    kept, everything = (int(kept_in(sample_warehouse, each)) for each in (0.5, 0))
    bars = Counter()
    for title in page.locator("#histogram .bars title").all_text_contents():
        size, name = title.partition(", weighing")[0].split()
        bars[name] += int(size)
    assert bars == {"kept": kept, "dropped": everything - kept}
    expect(page.locator("#view-all small")).to_have_text("10" if options else str(everything))
    expect(page.locator("#notices .notice")).to_have_count(1 if options else 0)


def test_search_sort_and_filter(warehouse, open_report):
    page = open_report(warehouse)

    for typed, found in {"AMELIE!": ["Amélie"], "!!": ["!!!"], "(.*": []}.items():
        page.fill("#search", typed)
        assert shown_phrases(page) == found
    page.fill("#search", "heat")
    assert shown_phrases(page) == ["HEAT", "Heat", "Heat Wave"]

    page.fill("#search", "")
    page.click("[data-sort=clicks] button")
    assert shown_phrases(page)[:2] == ["Solaris", "Hotel"]
    page.select_option("#filter", "dropped")
    page.fill("#threshold", "0.001")
    assert shown_phrases(page) == ["Rashomon", "!!!"]


def test_doubtful_phrases_are_near_the_cut_and_much_searched(warehouse, tmp_path, open_report):
    weights = """
        update phrase_scores set weight = case phrase
            when 'Solaris' then 0.55 when 'Heat Wave' then 0.5 when 'Amélie' then 0.3 else 0.99 end
    """
    page = open_report(changed_copy(warehouse, tmp_path, weights))
    page.click("#view-doubtful")
    assert shown_phrases(page) == ["Solaris", "Amélie", "Heat Wave"]


@pytest.mark.slow
def test_marks_go_through_a_file_and_a_build_unchanged(warehouse, tmp_path, open_report):
    db = changed_copy(warehouse, tmp_path)
    page = open_report(db, list_name=ODD_LIST)
    assert sorted(shown_phrases(page)) == sorted(ODD_TITLES)
    wanted = {(ODD_LIST, title, place % 2) for place, title in enumerate(ODD_TITLES)}
    for _, title, weight in wanted:
        mark(page, "Keep" if weight else "Drop", title)
    choose_list(page, "films")
    mark(page, "Drop", "Heat")
    mark(page, "Drop", "Rashomon")  # It was dropped already, so this takes the override away.
    page.click("#view-suggestions")
    mark(page, "Keep", "stalker")
    wanted |= {("films", "Heat", 0), ("films", "stalker", 1), *OVERRIDES}
    wanted.remove(("films", "Rashomon", 0))

    page.reload()
    expect(page.locator("#mark-count")).to_have_text(f"{len(ODD_TITLES) + 3} new marks")
    promised = page.text_content("#kept")
    overrides = download(page, tmp_path / "overrides.csv")
    build(db, {"overrides": str(overrides)})

    with overrides.open(encoding="utf-8-sig", newline="") as file:
        assert not [
            cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))
        ]
    assert set(rows(db, "select list_name, phrase, weight from overrides")) == wanted
    assert kept_in(db, 0.5) == promised
    page = open_report(db)
    expect(page.locator("#mark-count")).to_have_text("No new marks")
    expect(page.locator("#kept")).to_have_text(promised)


def test_the_keyboard_alone_finds_explains_and_marks(sample_warehouse, open_report):
    page = open_report(sample_warehouse)
    first_page = shown_phrases(page)

    for key in ["/", "ArrowDown", "ArrowDown", "d", "k"]:
        page.keyboard.press(key)
    expect(page.locator("#why h2")).to_have_text(first_page[3])
    pressed = page.locator("#rows [aria-pressed=true]").all()
    labels = [button.get_attribute("aria-label") for button in pressed]
    assert labels == [f"Drop {first_page[1]}", f"Keep {first_page[2]}"]
    expect(page.locator("#kept")).to_have_text(str(int(kept_in(sample_warehouse, 0.5)) - 1))

    for key in ["End", "Tab", "Space"]:
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_attribute(
        "aria-label", f"Keep {shown_phrases(page)[-1]}"
    )
    expect(page.locator("#mark-count")).to_have_text("3 new marks")
    page.press("#discard", "Enter")
    expect(page.locator("#mark-count")).to_have_text("No new marks")


@pytest.mark.slow
def test_an_evaluation_sets_the_threshold_and_fits_a_phone(sample_warehouse, tmp_path, open_report):
    db = changed_copy(sample_warehouse, tmp_path)
    assert run("clicklex", "evaluate", "lists", "--db", db).returncode == 0
    [(threshold, *figures)] = rows(
        db,
        "select threshold, precision, recall, f1 from learned.list_evaluations"
        " where list_name = 'films' and score_name = 'in_use'",
    )

    page = open_report(db)

    assert float(page.input_value("#threshold-number")) == threshold != 0.5
    expect(page.locator("#kept")).to_have_text(kept_in(db, threshold))
    shown = map(number, page.locator("#figures strong").all_text_contents())
    assert list(shown) == pytest.approx(figures, abs=0.001)
    expect(page.locator("#score-curves .line")).to_have_count(5)

    page.set_viewport_size({"width": 320, "height": 740})
    page.locator("#rows .phrase").nth(2).click()
    expect(page.locator("#rows #why table")).to_be_visible()
    expect(page.locator("#rows .phone").first).to_have_text("kept", use_inner_text=True)
    page.wait_for_function("() => document.documentElement.scrollWidth <= 320")


def test_pairs_can_be_searched_also_with_no_list(sample_warehouse, tmp_path, open_report):
    sql = "select nl_query, keyword_query from query_pairs where is_shareable order by all limit 1"
    [pair] = rows(sample_warehouse, sql)
    tables = ["list_coverage", "phrase_scores", "site_ratios", "suggestion_priors"]
    db = changed_copy(sample_warehouse, tmp_path, ";".join(f"delete from {t}" for t in tables))
    page = open_report(sample_warehouse)
    expect(page.locator("#pairs")).to_be_visible()

    write_report(db, tmp_path)
    page.reload()
    page.fill("#pair-search", pair[0].upper())

    assert list(pair) in [cells[:2] for cells in table_of(page.locator("#pair-table"))]
    expect(page.locator("#phrases")).to_be_hidden()


def test_a_warehouse_without_pairs_or_curves_has_a_report(warehouse, tmp_path, open_report):
    page = open_report(changed_copy(warehouse, tmp_path, "delete from query_pairs"))
    assert page.locator("nav a").all_text_contents() == ["Review", "Weights", "Sites"]


def test_the_page_and_explain_give_one_sentence_and_the_clicks_add_up(warehouse, open_report):
    page = open_report(warehouse)
    # By hand from CLICKS. The 4 clicks of a rare longer query are in neither count.
    reason = "45 of its 50 clicks went to shop1.com, where people who look for films seldom go."

    explanation_of(page, "Hotel")

    expect(page.locator("#why .reason")).to_have_text(reason)
    assert clicklex.open(warehouse).explain("films", "Hotel")["reason"] == reason
    *sites, total = (cells[0] for cells in explanation_of(page, "Solaris").values())
    assert sum(int(each) for each in sites if each.isdigit()) == int(total) == 67


def test_it_opens_on_what_needs_a_decision(sample_warehouse, open_report):
    page = open_report(sample_warehouse)
    page.reload()
    expect(page.locator("#view-doubtful")).to_have_attribute("aria-pressed", "true")

    for typed, found in {"rocky 2": "Rocky II", "darkknight": "The Dark Knight"}.items():
        page.fill("#search", typed)
        assert shown_phrases(page)[0] == found

    page.locator("#agenda button", has_text="dropped").click()
    assert set(page.locator("#rows .pill").all_text_contents()) == {"dropped"}
    dropped = int(kept_in(sample_warehouse, 0)) - int(kept_in(sample_warehouse, 0.5))
    expect(page.locator("#phrase-pager")).to_contain_text(f"of {dropped}")


def test_counts_order_and_threshold_follow_the_marks(warehouse, tmp_path, open_report):
    db = changed_copy(warehouse, tmp_path, "update phrase_scores set weight = 0.4996")
    page = open_report(db)
    expect(page.locator("#rows tr", has_text="Solaris")).to_contain_text("0.4996")
    page.click("#view-suggestions")
    page.keyboard.press("k")
    page.click("#view-all")
    mark(page, "Keep", "Solaris")
    page.click("[data-sort=weight] button")
    assert set(shown_phrases(page)[-3:]) == {"Added Before", "Solaris", "stalker"}

    page.select_option("#filter", "kept")
    mark(page, "Drop", "Solaris")
    expect(page.locator("#kept")).to_have_text("2")
    expect(page.locator("#phrase-pager")).to_contain_text("1–2 of 2")

    page.fill("#threshold", "0.3")
    expect(page.locator("#kept")).to_have_text("8")
    # With room for so few, Solaris is not in the page, and its mark still counts.
    page = open_report(db, "--max-phrases", "2")
    assert page.input_value("#threshold") == "0.3"
    expect(page.locator("#kept")).to_have_text("8")


def test_a_mark_outlasts_builds_until_one_has_it(warehouse, tmp_path, open_report):
    db = changed_copy(warehouse, tmp_path)

    def as_if_built_with(weight):
        execute(db, "update clicklex_builds set recorded_at = recorded_at + interval 1 hour")
        override(db, "films", "Solaris", weight)
        return open_report(db)

    page = open_report(db)
    mark(page, "Keep", "Solaris")
    expect(page.locator("#unsaved")).to_have_text("1 not downloaded")
    download(page, tmp_path / "keep.csv")
    expect(page.locator("#unsaved")).to_have_text("all downloaded")
    mark(page, "Drop", "Solaris")

    expect(as_if_built_with(1).locator("#unsaved")).to_have_text("1 not downloaded")
    assert '"Solaris","films",0,,1' in download(page, tmp_path / "drop.csv").read_text("utf-8")

    expect(as_if_built_with(None).locator("#lapsed")).to_contain_text("Solaris")
    expect(page.locator("#mark-count")).to_have_text("No new marks")
    page.click("#renew")
    expect(page.locator("#mark-count")).to_have_text("1 new mark")

    as_if_built_with(0)
    expect(as_if_built_with(None).locator("#mark-count")).to_have_text("No new marks")
    expect(page.locator("#lapsed")).to_be_hidden()


@pytest.mark.slow
def test_two_reviewers_changes_both_stand(sample_warehouse, tmp_path, open_report):
    db = changed_copy(sample_warehouse, tmp_path)
    mined = "select alias, phrase from phrase_aliases where list_name = 'films' and confidence < 1"
    (first_alias, first_phrase), (alias, phrase), *_ = sorted(rows(db, mined))
    before = [("films", "Vertigo", 1, ""), ("films", first_phrase, 0, first_alias)]
    build(
        db, {"overrides": write_csv(tmp_path / "old.csv", "list_name,phrase,weight,alias", before)}
    )

    def review(name, *marks):
        page = open_report(db)
        page.evaluate("localStorage.clear()")
        page = open_report(db)
        for view, verdict, title in marks:
            page.click(f"#view-{view}")
            page.fill("#search", title.split(" → ")[0])
            mark(page, verdict, title)
        return download(page, tmp_path / name)

    [(suggestion,)] = rows(db, "select min(phrase) from list_suggestions where list_name = 'films'")
    files = [
        review("a.csv", ("all", "Drop", "Vertigo"), ("all", "Keep", "Hotel")),
        review(
            "b.csv",
            ("all", "Drop", "Hotel"),
            ("aliases", "Drop", f"{alias} → {phrase}"),
            ("suggestions", "Drop", suggestion),
        ),
    ]
    [notice] = clicklex.open(db).build(overrides=files).summary()["notices"]

    assert notice.startswith("The overrides disagree on Hotel in films.")
    overridden = "select phrase, weight from phrase_weights where source = 'override'"
    assert sorted(rows(db, overridden)) == [("Hotel", 0), ("Vertigo", 0)]
    assert not rows(db, "from phrase_aliases where alias in (?, ?)", first_alias, alias)
    page = open_report(db)
    page.click("#view-changes")
    expect(page.locator("#rows tr", has_text="Vertigo")).to_contain_text("was kept, at 1.000")


@pytest.mark.slow
def test_a_mark_survives_a_reload_in_firefox(warehouse, tmp_path):
    address = f"{write_report(warehouse, tmp_path).as_uri()}#list=films"
    button = """(async () => {
        while (document.querySelector("main").hidden) await new Promise(requestAnimationFrame);
        document.querySelector("#view-all").click();
        return document.querySelector("[aria-label='Drop Solaris']");
    })()"""
    with firefox_tab(tmp_path) as tab:
        tab.send("browsingContext.navigate", url=address, wait="complete")
        tab.evaluate(f"{button}.then((drop) => drop.click())")
        tab.send("browsingContext.reload", wait="complete")
        assert tab.evaluate(f"{button}.then((drop) => drop.ariaPressed)") == "true"
