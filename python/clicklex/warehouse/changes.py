"""What the last build changed, and whether so much changed that somebody should check."""

from duckdb import DuckDBPyRelation

from clicklex.warehouse.database import Database

CHANGES = """
    select
        nullif(list_name, '') as list_name,
        case
            when kind = 'setting' then 'setting'
            when kind != 'entry' then 'new ' || kind
            when state is null then 'removed'
            when earlier_state is null then 'added'
            else 'now ' || state
        end as change,
        name,
        case when kind = 'setting' then earlier_state end as earlier_value,
        case when kind in ('setting', 'alias') then state end as value,
        earlier_weight,
        weight
    from clicklex_changes
    where $name is null or list_name in ($name, '')
    order by list_name nulls first, kind != 'entry', change, weight desc, name
"""
# A changed setting, or over a tenth of a list. One entry alone is never an alarm.
ALARMS = """
    select concat(name, ' went from ', earlier_state, ' to ', state, '.') as alarm
    from clicklex_changes where kind = 'setting'
    union all
    select concat(count(*), ' entries of ', list_name, ' crossed the threshold or are gone.')
    from clicklex_changes left join lists using (list_name)
    where kind = 'entry' and earlier_state is not null
    group by list_name, phrase_count
    having count(*) > greatest(phrase_count / 10, 1)
    order by alarm
"""


def changes(warehouse: Database, list_name: str | None) -> DuckDBPyRelation:
    """The changes of one list or of all, and those of the settings."""
    name = None if list_name is None else warehouse.list_named(list_name)
    return warehouse.connection.sql(CHANGES, params={"name": name})


def alarms(warehouse: Database) -> list[str]:
    return [row["alarm"] for row in warehouse.records(ALARMS)]
