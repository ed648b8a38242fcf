"""The summary that a build prints."""

from clicklex.errors import ClicklexError
from clicklex.warehouse.changes import alarms
from clicklex.warehouse.database import Database, Record

EXAMPLES = 5

ROWS = """
    select input, outcome, reason, sum(row_count) as row_count from input_row_counts
    group by all order by input, outcome, row_count desc, reason
"""
ENCODINGS = """
    select guessed_encoding as encoding, min(file) as first_file, count(*) as file_count
    from stg_files where guessed_encoding is not null group by all order by all
"""
LOGS = """
    select layout, columns, is_anonymized, count(*) as file_count
    from stg_files inner join stg_logs using (file_id)
    where columns is not null group by all order by all
"""
OTHER_FILES = """
    select input, columns, min(file) as first_file, count(*) as file_count
    from stg_files where input != 'clicks' and columns is not null group by all order by all
"""
TOTALS = """
    select coalesce(sum(clicks), 0) as clicks, count(*) as queries,
        (select count(*) from sites) as sites
    from queries
"""
CATALOG = """
    select
        count(*) as item_count,
        coalesce(sum(clicks), 0) as matched_clicks,
        (
            select coalesce(list(struct_pack(attribute, value_count) order by attribute), [])
            from (
                select attribute, count(distinct normalized) as value_count
                from item_values where (select count(*) from lists) = 0 group by attribute
            )
        ) as list_choices
    from catalog_items where is_catalogued
"""
# The best and worst examples are chosen among phrases with clicks, if there are enough.
LISTS = f"""
    with weights as (
        select list_name, source, struct_pack(phrase, weight := phrase_weights.weight) as entry,
            (-phrase_weights.weight, phrase) as place,
            clicked.phrase is not null or source = 'override'
            or scored_count + few_clicks_count < {2 * EXAMPLES} as is_shown
        from phrase_weights
        inner join lists using (list_name)
        left join (from phrase_scores where clicks > 0) as clicked using (list_name, phrase)
    ),
    used as (
        select list_name,
            count(*) filter (source = 'combiner') > 0 as has_combiner,
            count(*) filter (source = 'override') as overridden_count,
            count(*) as weighted_count,
            least(count(*) filter (is_shown), {2 * EXAMPLES}) as shown_count,
            coalesce(min_by(entry, place, {EXAMPLES}) filter (is_shown), []) as highest,
            coalesce(max_by(entry, place, {EXAMPLES}) filter (is_shown), []) as lowest
        from weights group by list_name
    ),
    aliases as (
        select list_name, count(distinct alias) as alias_count from phrase_aliases
        where kind <> 'form' group by list_name
    )
    select lists.*, has_combiner, overridden_count, weighted_count - phrase_count as added_count,
        attribute, category, coalesce(alias_count, 0) as alias_count, advice as combiner_advice,
        highest[:(shown_count + 1) // 2] as best, list_reverse(lowest[:shown_count // 2]) as worst
    from lists inner join used using (list_name)
    left join list_attributes using (list_name) left join aliases using (list_name)
    left join combiner_checks using (list_name)
    order by phrase_count desc, list_name
"""


def refuse_warnings(summary: Record) -> None:
    """Fail a strict build that has notices or alarms. Its tables are kept."""
    if count := len(summary["alarms"]) + len(summary["notices"]):
        raise ClicklexError(f"The build is strict, and has {count:,} warning{'s' * (count > 1)}.")


def summary(warehouse: Database) -> Record:
    """Rows read and rejected, each list's coverage and its best and worst phrases, and notices."""
    return {
        "settings": warehouse.records("from settings")[0],
        "rows": warehouse.records(ROWS),
        "encodings": warehouse.records(ENCODINGS),
        "other_files": warehouse.records(OTHER_FILES),
        "logs": warehouse.records(LOGS),
        "totals": warehouse.records(TOTALS)[0],
        "catalog": warehouse.records(CATALOG)[0],
        "lists": warehouse.records(LISTS),
        "alarms": alarms(warehouse),
        "notices": [row["notice"] for row in warehouse.records("from notices order by notice")],
    }
