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
    _print_encodings(warehouse)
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


def _print_encodings(warehouse: Warehouse) -> None:
    for row in warehouse.records(
        """
        select guessed_encoding, min(file) as file, count(*) - 1 as others from stg_files
        where guessed_encoding is not null group by all order by all
        """
    ):
        others = f" and {row['others']:,} more" if row["others"] else ""
        say(f"Not Unicode, and read as {row['guessed_encoding']}: {row['file']}{others}")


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
        if row["layout"] in ("orcas", "result pages"):
            say("  This layout comes anonymised, so min_shared_clicks does not apply to it.")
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
    name = coverage["list_name"]
    [used] = warehouse.records(
        """
        select count(*) filter (source = 'combiner') as combiner,
            count(*) filter (source = 'override') as overridden, count(*) - $size as added
        from phrase_weights where list_name = $name
        """,
        name=name,
        size=coverage["phrase_count"],
    )
    if used["combiner"]:
        say("  The weights below are the combiner's.")
    if used["overridden"]:
        say("  {overridden:,} overridden below, {added:,} of them new to the list".format(**used))

    # Phrases that people search for say most about the log, so they are the ones to show.
    rows = warehouse.records(
        f"""
        with shown as (
            select phrase, used.weight
            from phrase_weights as used left join phrase_scores using (list_name, phrase)
            where list_name = $name and (clicks > 0 or source = 'override' or $is_mostly_unseen)
        )
        select phrase, weight from shown
        qualify row_number() over (order by weight desc, phrase) not between {EXAMPLES + 1}
            and count(*) over () - {EXAMPLES}
        order by weight desc, phrase
        """,
        name=name,
        is_mostly_unseen=coverage["scored_count"] + coverage["few_clicks_count"] < 2 * EXAMPLES,
    )
    cells = [tuple(row.values()) for row in rows]
    middle = (len(cells) + 1) // 2
    pairs = zip_longest(cells[:middle], cells[middle:], fillvalue=("", ""))
    print_table(["best", "weight", "worst", "weight"], [(*best, *worst) for best, worst in pairs])
