-- The entries of the list files, and the values of the catalogue columns that `catalog_lists` names.

with listed as (
    select list_name, phrase, {{ clicklex.normalize('phrase') }} as normalized, id
    from {{ ref('stg_list_rows') }}
    where rejection is null and skip_reason is null
),

wanted_columns as (
    select {{ clicklex.explode('catalog_lists') }} as attribute from {{ source('raw', 'list_settings') }}
),

spellings as (
    select coalesce(category, attribute) as list_name, value, normalized, count(*) as item_count
    from {{ ref('item_values') }}
    where attribute in (select {{ clicklex.lower('attribute') }} from wanted_columns) and normalized != ''
    group by all
),

catalogued as (
    select
        *,
        row_number() over (partition by list_name, normalized order by item_count desc, value desc) as rank
    from spellings
),

list_names as (
    select distinct list_name from listed
)

select list_name, phrase, normalized, id from listed

union all

-- A catalogue column is merged into the list of the same name, if there is one.
select
    coalesce(list_names.list_name, catalogued.list_name) as list_name,
    catalogued.value as phrase,
    catalogued.normalized,
    cast(null as {{ dbt.type_string() }}) as id
from catalogued
left join list_names on catalogued.list_name = {{ clicklex.lower('list_names.list_name') }}
left join listed on list_names.list_name = listed.list_name and catalogued.normalized = listed.normalized
where catalogued.rank = 1 and listed.phrase is null
