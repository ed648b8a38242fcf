"""`clicklex explain`."""

from pathlib import Path

import click

from clicklex.cli.options import limit_option, warehouse_option
from clicklex.cli.summary import tell_if_sample
from clicklex.cli.terminal import plain, print_table, say
from clicklex.errors import ClicklexError
from clicklex.report.explanation import BASES, SOURCES, define_explanations
from clicklex.warehouse.connection import Record, Warehouse, open_warehouse

STATUSES = {
    "few_clicks": "none, as it has fewer than min_clicks clicks",
    "no_clicks": "none, as no query equals it",
}


@click.command("explain")
@click.argument("list_name", metavar="LIST")
@click.argument("words", metavar="PHRASE", nargs=-1, required=True)
@limit_option(12, "How many sites to show one by one.")
@warehouse_option
def command(list_name: str, words: tuple[str, ...], limit: int, db: Path) -> None:
    """Account for a phrase's weight, site by site."""
    typed = click.format_filename(" ".join(words))  # A terminal may send bytes that are not UTF-8.
    with open_warehouse(db) as warehouse:
        entry = _find_entry(warehouse, warehouse.list_named(list_name), typed)
        tell_if_sample(warehouse)
        say("{phrase} ({list_name}): weight {weight:.3f}".format(**entry))
        if entry["source"] in SOURCES:
            say(SOURCES[entry["source"]])
        explanation = _explain(warehouse, entry, limit)
    if explanation["log_odds"] is None:
        say(BASES[explanation["basis"]])
    else:
        _print_evidence(explanation)


def _find_entry(warehouse: Warehouse, list_name: str, typed: str) -> Record:
    entries = warehouse.records(
        """
        select * from phrase_weights
        where list_name = $name and (
            phrase = $typed or normalized = nullif(normalize($typed), '') or normalized in (
                select normalized from phrase_forms
                where list_name = $name and form = normalize($typed)
            )
        )
        order by phrase != $typed, phrase limit 1
        """,
        name=list_name,
        typed=typed,
    )
    if entries:
        return entries[0]
    similar = warehouse.records(
        """
        select phrase, jaro_winkler_similarity(normalized, normalize($typed)) as similarity
        from phrase_scores where list_name = $name and similarity > 0.85
        order by similarity desc, phrase limit 3
        """,
        name=list_name,
        typed=typed,
    )
    guesses = f" Did you mean {' or '.join(repr(row['phrase']) for row in similar)}?"
    raise ClicklexError(f"{typed!r} is not on the list {list_name}.{guesses if similar else ''}")


def _explain(warehouse: Warehouse, entry: Record, limit: int) -> Record:
    warehouse.records(
        """
        create temporary table entry as
        from phrase_weights where list_name = $name and phrase = $phrase
        """,
        name=entry["list_name"],
        phrase=entry["phrase"],
    )
    define_explanations(warehouse, "entry", "phrase_site_clicks", limit)
    [explanation] = warehouse.records("from explanations")
    return explanation


def _print_evidence(why: Record) -> None:
    say(f"Found as: {why['forms']}")
    say()

    rows = [list(site.values()) for site in why["sites"]]
    if why["other_site_count"]:
        others = [why["other_clicks"], why["other_containing_clicks"], "", why["other_term"]]
        rows.append([f"{why['other_site_count']:,} more", *others])
    rows.append(["its words alone", "", "", "", why["prior_log_odds"]])
    rows.append(["total", why["clicks"], why["containing_clicks"], "", why["log_odds"]])
    print_table(["site", "clicks", "in longer queries", "affinity", "log-odds"], rows)

    say()
    say(f"Log-odds of {why['log_odds']:.3f} are a weight of {why['weight']:.3f}.")
    say(BASES[why["basis"]].format(bar=f"{why['bar'] or 0:.2f}"))
    paper = STATUSES.get(why["status"]) or "diff_ratio {}, log_diff_ratio {}".format(
        plain(why["diff_ratio"]), plain(why["log_diff_ratio"])
    )
    say(f"The paper's scores: {paper}.")
