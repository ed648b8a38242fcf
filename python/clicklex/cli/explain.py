"""`clicklex explain`."""

from collections.abc import Iterator
from pathlib import Path

import click

from clicklex.cli.aliases import print_alias
from clicklex.cli.options import json_option, limit_option, opened, warehouse_option
from clicklex.cli.terminal import plain, print_table, say, show
from clicklex.report.explanation import KEY, SOURCES, WITHOUT_SOURCE
from clicklex.warehouse.database import Record
from clicklex.warehouse.explain import MOST_SITES

STATUSES = {
    "few_clicks": "none, as it has fewer than min_clicks clicks",
    "no_clicks": "none, as no query equals it",
}


@click.command("explain")
@click.argument("list_name", metavar="LIST")
@click.argument("words", metavar="PHRASE", nargs=-1, required=True)
@limit_option(MOST_SITES, "How many sites to show one by one.")
@json_option
@warehouse_option
def command(list_name: str, words: tuple[str, ...], limit: int, as_json: bool, db: Path) -> None:
    """Explain the weight of an entry, an alias or a suggestion."""
    typed = click.format_filename(" ".join(words))  # A terminal may send bytes that are not UTF-8.
    with opened(db) as warehouse:
        why = warehouse.explain(list_name, typed, limit)
    show(why, as_json, _print_explanation)


def _print_explanation(why: Record) -> None:
    if why["alias"]:
        print_alias(why["alias"])
    say("{phrase} ({list_name}): weight {weight:.3f}".format(**why))
    if why["source"] in SOURCES:
        say(SOURCES[why["source"]])
    if why["source"] in ("override", "combiner") and why["log_odds"] is not None:
        say(WITHOUT_SOURCE.format(weight=f"{why['own_weight']:.3f}"))
    say(why["reason"])
    if why["log_odds"] is not None:
        _print_evidence(why)


def _print_evidence(why: Record) -> None:
    say(f"Found as: {why['forms']}")
    say()

    rows = [list(site.values()) for site in why["sites"]]
    if why["other_clicks"] or why["other_containing_clicks"]:
        others = [why["other_clicks"], why["other_containing_clicks"], "", why["other_term"]]
        rows.append(["other sites" if rows else "its sites", *others])
    rows += [[label, "", "", affinity, term] for label, affinity, term in _further_terms(why)]
    rows.append(["total", why["clicks"], why["containing_clicks"], "", why["log_odds"]])
    print_table(["site", "clicks", "in longer queries", "affinity", "effect"], rows)

    say()
    if why["sites"]:
        say(KEY.format(bar=f"{why['bar'] or 0:.2f}"))
    if why["other_site_count"] and not why["sites"]:
        say("Sites that only rare queries led to are never named.")
    if why["status"] is None:
        return
    paper = STATUSES.get(why["status"]) or "diff_ratio {}, log_diff_ratio {}".format(
        plain(why["diff_ratio"]), plain(why["log_diff_ratio"])
    )
    say(f"The paper's scores: {paper}.")


def _further_terms(why: Record) -> Iterator[tuple[str, float | str, float]]:
    """The label, affinity and log-odds of each term that is not a site."""
    for each in why["url_clues"]:
        yield f"URL {each['kind']} {each['clue']}", each["affinity"], each["log_odds_term"]
    if abs(why["other_url_term"]) > 1e-9:
        yield "the rest of its URLs", "", why["other_url_term"]
    if why["agreement"] is not None:
        share = f"{why['agreement']:.0%} of catalogued clicks"
        yield f"its own items get {share}", "", why["item_log_odds"]
    if why["start_log_odds"] is not None:
        label = "in the catalogue" if why["basis"] == "catalogued" else "its length and popularity"
        yield label, "", why["start_log_odds"]
    yield "its words alone", "", why["prior_log_odds"]
