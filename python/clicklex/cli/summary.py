"""A build's summary, as text."""

from itertools import groupby, zip_longest
from operator import itemgetter

from clicklex.cli.terminal import print_table, say
from clicklex.warehouse.database import Record

MOST_LISTS_IN_FULL = 8


def print_summary(summary: Record) -> None:
    """Rows read and rejected, each list's coverage, and its best and worst phrases."""
    if summary["settings"]["is_sample"]:
        say("This is the simulated sample. For your own: clicklex build --clicks LOG --lists LIST")
    say()
    _print_rows(summary["rows"])
    for row in summary["other_files"]:
        say(f"Read as {row['input']}, from {row['columns']}: {_files(row)}")
    for row in summary["encodings"]:
        say(f"Not Unicode, and read as {row['encoding']}: {_files(row)}")
    if summary["encodings"]:
        say("  If that is wrong, name the encoding, as in --set encoding=cp1250.")
    _print_logs(summary)
    _print_catalog(summary["catalog"], summary["totals"]["clicks"])
    lists = summary["lists"]
    if not lists:
        _print_list_choices(summary["catalog"]["list_choices"])
    for each in lists[:MOST_LISTS_IN_FULL]:
        _print_list(each)
    if len(lists) > MOST_LISTS_IN_FULL:
        say(f"\n... and {len(lists) - MOST_LISTS_IN_FULL:,} smaller lists: see the table `lists`.")
    if summary["alarms"]:
        say()
        say("Much has changed since the previous build. See `clicklex diff`.")
    for alarm in summary["alarms"]:
        say(f"  {alarm}")


def _files(row: Record) -> str:
    others = f" and {row['file_count'] - 1:,} more" if row["file_count"] > 1 else ""
    return f"{row['first_file']}{others}"


def _print_rows(counts: list[Record]) -> None:
    for name, group in groupby(counts, itemgetter("input")):
        rows = list(group)
        counted = sum(row["row_count"] for row in rows if row["outcome"] == "counted")
        say(f"{name}: {sum(row['row_count'] for row in rows):,} rows read, {counted:,} counted")
        for row in rows:
            if row["reason"]:
                say("  {row_count:,} {outcome}: {reason}".format(**row))


def _print_logs(summary: Record) -> None:
    if not summary["logs"]:
        say("No click log was given. Add one with --clicks.")
        return
    say()
    for row in summary["logs"]:
        files = "1 log" if row["file_count"] == 1 else f"{row['file_count']:,} logs"
        say(f"{files} read as {row['layout']}, from the columns {row['columns']}")
        if row["is_anonymized"]:
            say("  These are public, so min_shared_clicks does not apply to them.")
    say(
        "{clicks:,} clicks, {queries:,} distinct queries, {sites:,} sites".format(
            **summary["totals"]
        )
        + " (site_level {site_level}, min_clicks {min_clicks})".format(**summary["settings"])
    )


def _print_catalog(catalog: Record, clicks: int) -> None:
    if catalog["item_count"] and clicks:
        share = catalog["matched_clicks"] / clicks
        say(f"The catalogue's {catalog['item_count']:,} items match {share:.1%} of the clicks.")


def _print_list_choices(choices: list[Record]) -> None:
    if not choices:
        say("No lists were given. Add some with --lists.")
        return
    say("\nNo lists were given. Add some with --lists, or --set catalog_lists=COLUMN:")
    print_table(["column", "distinct values"], [list(choice.values()) for choice in choices])


def _print_list(each: Record) -> None:
    say()
    say("{list_name}: {phrase_count:,} phrases, {kept_count:,} kept".format(**each))
    say(
        "  {scored_count:,} scored, {few_clicks_count:,} with few clicks, {contained_only_count:,}"
        " only inside longer queries, {unseen_count:,} not in the log".format(**each)
    )
    if each["category"]:
        say("  Its entries are titles in the category {category}.".format(**each))
    elif each["attribute"]:
        say("  Its entries are values of the catalogue's column {attribute}.".format(**each))
    if each["alias_count"]:
        say("  Aliases: {alias_count:,}. See `clicklex aliases`.".format(**each))
    if each["has_combiner"]:
        say("  The weights below are the combiner's.")
    if each["combiner_advice"]:
        say(f"  {each['combiner_advice']}")
    if each["overridden_count"]:
        line = "  {overridden_count:,} overridden below, {added_count:,} of them new to the list"
        say(line.format(**each))
    pairs = zip_longest(each["best"], each["worst"], fillvalue={"phrase": "", "weight": ""})
    print_table(
        ["best", "weight", "worst", "weight"],
        [(*best.values(), *worst.values()) for best, worst in pairs],
    )
