with stated as (
    select * from {{ source('raw', 'override_rows') }}
    union all
    select * from {{ source('raw', 'alias_override_rows') }}
),

spellings as (
    select * from {{ source('raw', 'override_spellings') }}
),

with_normal_forms as (
    select stated.*, phrases.normalized, coalesce(aliases.normalized, '') as alias_key
    from stated
    inner join spellings as phrases on stated.phrase = phrases.spelling
    left join spellings as aliases on stated.alias = aliases.spelling
),

ranked as (
    {{ clicklex.ranked_overrides('with_normal_forms') }}
)

select * from ranked
