"""`clicklex explain`."""

from pathlib import Path

import click

from clicklex.cli.options import limit_option, warehouse_option
from clicklex.cli.summary import tell_if_sample
from clicklex.cli.terminal import plain, print_table, say
from clicklex.errors import ClicklexError
from clicklex.warehouse.connection import Record, Warehouse, open_warehouse

SOURCES = {"override": "an override", "combiner": "the combiner"}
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
    with open_warehouse(db) as warehouse:
        entry = _find_entry(warehouse, warehouse.list_named(list_name), " ".join(words))
        tell_if_sample(warehouse)
        say("{phrase} ({list_name}): weight {weight:.3f}".format(**entry))
        if entry["source"] in SOURCES:
            say(f"That comes from {SOURCES[entry['source']]}.")
        scores = warehouse.records(
            "select * from phrase_scores where list_name = $name and phrase = $phrase",
            name=entry["list_name"],
            phrase=entry["phrase"],
        )
        if not scores:
            say("The override added it to the list, so it has no score of its own.")
        elif not entry["normalized"]:
            say("It has no letter or digit, so it matches nothing.")
        else:
            _print_evidence(warehouse, scores[0], limit)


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


def _print_evidence(warehouse: Warehouse, scores: Record, limit: int) -> None:
    [steps] = warehouse.records(
        """
        select bar, (
            select string_agg(form, ', ' order by form != normalized, form) from phrase_forms
            where list_name = $name and normalized = $normalized
        ) as forms
        from phrase_log_odds where list_name = $name and normalized = $normalized
        """,
        name=scores["list_name"],
        normalized=scores["normalized"],
    )
    sites = warehouse.records(
        """
        select site, clicks, containing_clicks, affinity, log_odds_term from phrase_evidence
        where list_name = $name and phrase = $phrase
        order by abs(log_odds_term) desc, vote_share desc, site
        """,
        name=scores["list_name"],
        phrase=scores["phrase"],
    )
    say(f"Found as: {steps['forms']}")
    say()

    rows = [list(site.values()) for site in sites[:limit]]
    if rest := sites[limit:]:
        clicks, containing, term = (
            sum(site[name] for site in rest)
            for name in ("clicks", "containing_clicks", "log_odds_term")
        )
        rows.append([f"{len(rest):,} more", clicks, containing, "", term])
    total = scores["prior_log_odds"] + scores["click_log_odds"]
    rows.append(["its words alone", "", "", "", scores["prior_log_odds"]])
    rows.append(["total", scores["clicks"], scores["containing_clicks"], "", total])
    print_table(["site", "clicks", "in longer queries", "affinity", "log-odds"], rows)

    say()
    say(f"Log-odds of {total:.3f} are a weight of {scores['weight']:.3f}.")
    if not sites:
        say("No query contains this phrase, so only the rarity of its words counts.")
    elif steps["bar"] is None:
        say("The clicked sites carry no signal for this list, so only its words count.")
    else:
        say(
            "Affinity is how much the rest of the list favours a site;"
            f" above {steps['bar']:.2f} it speaks for the phrase."
        )
    paper = STATUSES.get(scores["status"]) or "diff_ratio {}, log_diff_ratio {}".format(
        plain(scores["diff_ratio"]), plain(scores["log_diff_ratio"])
    )
    say(f"The paper's scores: {paper}.")
