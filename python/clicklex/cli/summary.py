"""What a build has to show for itself."""

from itertools import groupby, zip_longest
from operator import itemgetter

from clicklex.cli.terminal import print_table, say, tell
from clicklex.warehouse.connection import Record, Warehouse

EXAMPLES = 5
MOST_LISTS_IN_FULL = 8


def print_summary(warehouse: Warehouse) -> None:
    """Rows read and rejected, each list's coverage, and its best and worst phrases."""
    [settings] = warehouse.records("select * from settings")
    if settings["is_sample"]:
        say("This is the simulated sample. For your own: clicklex build --clicks LOG --lists LIST")
    say()
    _print_rows(warehouse)
    _print_logs(warehouse, settings)
    lists = warehouse.records("select * from lists order by phrase_count desc, list_name")
    if not lists:
        say("No lists were given. Add some with --lists.")
    for each in lists[:MOST_LISTS_IN_FULL]:
        _print_list(warehouse, each)
    if len(lists) > MOST_LISTS_IN_FULL:
        say(f"\n... and {len(lists) - MOST_LISTS_IN_FULL:,} smaller lists: see the table `lists`.")


def tell_if_sample(warehouse: Warehouse) -> None:
    """Say so before any figure that comes from simulated data."""
    if warehouse.records("select 1 from settings where is_sample"):
        tell("This is the simulated sample.")


def _print_rows(warehouse: Warehouse) -> None:
    counts = warehouse.records(
        """
        select input, outcome, reason, sum(row_count) as row_count from input_row_counts
        group by all order by input, outcome, row_count desc, reason
        """
    )
    for name, group in groupby(counts, itemgetter("input")):
        rows = list(group)
        counted = sum(row["row_count"] for row in rows if row["outcome"] == "counted")
        say(f"{name}: {sum(row['row_count'] for row in rows):,} rows read, {counted:,} counted")
        for row in rows:
            if row["reason"]:
                say("  {row_count:,} {outcome}: {reason}".format(**row))


def _print_logs(warehouse: Warehouse, settings: Record) -> None:
    layouts = warehouse.records(
        """
        select layout, columns, count(*) as files from stg_files where columns is not null
        group by all order by all
        """
    )
    if not layouts:
        say("No click log was given. Add one with --clicks.")
        return
    say()
    for row in layouts:
        files = "1 log" if row["files"] == 1 else f"{row['files']:,} logs"
        say(f"{files} read as {row['layout']}, from the columns {row['columns']}")
    [log] = warehouse.records(
        """
        select count(*) as queries, coalesce(sum(clicks), 0) as clicks,
            (select count(*) from sites) as sites
        from queries
        """
    )
    say(
        "{clicks:,} clicks, {queries:,} distinct queries, {sites:,} sites".format(**log)
        + " (site_level {site_level}, min_clicks {min_clicks})".format(**settings)
    )


def _print_list(warehouse: Warehouse, coverage: Record) -> None:
    say()
    say(
        "{list_name}: {phrase_count:,} phrases, {likely_member_count:,} weigh 0.5 or more".format(
            **coverage
        )
    )
    say(
        "  {scored_count:,} scored, {few_clicks_count:,} with few clicks, {contained_only_count:,}"
        " only inside longer queries, {unseen_count:,} not in the log".format(**coverage)
    )
    # Phrases that people search for say most about the log, so they are the ones to show.
    best, worst = (
        warehouse.records(
            f"""
            select phrase, weight from phrase_scores where list_name = $name
            order by clicks = 0, weight {direction}, phrase limit {EXAMPLES}
            """,
            name=coverage["list_name"],
        )
        for direction in ("desc", "asc")
    )
    rows = zip_longest(best, reversed(worst))
    print_table(
        ["best", "weight", "worst", "weight"],
        [(*top.values(), *bottom.values()) for top, bottom in rows],
    )
