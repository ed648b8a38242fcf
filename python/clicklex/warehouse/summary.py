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
    with used as (
        select list_name,
            count(*) filter (source = 'combiner') > 0 as has_combiner,
            count(*) filter (source = 'override') as overridden_count,
            count(*) as weighted_count
        from phrase_weights group by list_name
    ),
    shown as (
        select list_name, phrase, phrase_weights.weight
        from phrase_weights
        inner join lists using (list_name)
        left join phrase_scores using (list_name, phrase)
        where phrase_scores.clicks > 0 or source = 'override'
            or scored_count + few_clicks_count < {2 * EXAMPLES}
        qualify row_number() over (
            partition by list_name order by phrase_weights.weight desc, phrase
        ) not between {EXAMPLES + 1} and count(*) over (partition by list_name) - {EXAMPLES}
    ),
    aliases as (
        select list_name, count(distinct alias) as alias_count from phrase_aliases
        where kind <> 'form' group by list_name
    ),
    ends as (
        select list_name, list(struct_pack(phrase, weight) order by weight desc, phrase) as ends
        from shown group by list_name
    )
    select lists.*, has_combiner, overridden_count, weighted_count - phrase_count as added_count,
        attribute, category, coalesce(alias_count, 0) as alias_count, advice as combiner_advice,
        coalesce(ends[:(len(ends) + 1) // 2], []) as best,
        coalesce(ends[(len(ends) + 1) // 2 + 1:], []) as worst
    from lists inner join used using (list_name) left join ends using (list_name)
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
