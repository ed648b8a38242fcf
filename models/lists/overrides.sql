-- A list's name may be typed in any letter case. Of two rows for one phrase, the later stands.

with stg_overrides as (
    select * from {{ ref('stg_overrides') }}
),

list_names as (
    select distinct list_name from {{ ref('list_phrases') }}
),

matched as (
    select
        stg_overrides.file_id,
        stg_overrides.line,
        stg_overrides.phrase,
        stg_overrides.normalized,
        stg_overrides.weight,
        case
            when count(list_names.list_name) = 1 then min(list_names.list_name)
            else stg_overrides.list_name
        end as list_name,
        count(list_names.list_name) = 1 or bool_or(list_names.list_name = stg_overrides.list_name) as has_list
    from stg_overrides
    left join list_names on lower(stg_overrides.list_name) = lower(list_names.list_name)
    group by
        stg_overrides.file_id, stg_overrides.line, stg_overrides.list_name,
        stg_overrides.phrase, stg_overrides.normalized, stg_overrides.weight
),

newest_first as (
    select
        *,
        row_number() over (partition by list_name, normalized order by file_id desc, line desc) as age
    from matched
    where normalized != ''
)

select
    list_name,
    phrase,
    normalized,
    weight,
    coalesce(has_list, false) as has_list
from newest_first
where age = 1
