-- An override wins over an alias that a list gives.

with listed as (
    select list_name, phrase, file_id, line, {{ clicklex.explode('aliases') }} as alias
    from {{ ref('stg_list_rows') }}
    where rejection is null
),

alias_rows as (
    select *, {{ clicklex.normalize('phrase') }} as normalized, {{ clicklex.normalize('alias') }} as alias_key
    from {{ source('raw', 'alias_override_rows') }}
),

overrides as (
    {{ clicklex.ranked_overrides('alias_rows') }}
),

stated as (
    select
        list_name,
        {{ clicklex.normalize('phrase') }} as normalized,
        alias,
        true as is_accepted,
        false as is_override,
        file_id,
        line as precedence
    from listed
    union all
    select
        phrase_forms.list_name,
        phrase_forms.normalized,
        overrides.alias,
        overrides.weight >= 0.5 as is_accepted,
        true as is_override,
        0 as file_id,
        overrides.precedence
    from overrides
    inner join {{ ref('phrase_forms') }} as phrase_forms
        on
            {{ clicklex.lower('overrides.list_name') }} = {{ clicklex.lower('phrase_forms.list_name') }}
            and overrides.normalized = phrase_forms.form
    where overrides.weight is not null and not overrides.is_replaced
),

named as (
    select *, {{ clicklex.normalize('alias') }} as name from stated
),

newest_first as (
    select
        *,
        row_number() over (
            partition by list_name, normalized, name order by is_override desc, file_id desc, precedence desc, alias asc
        ) as age
    from named
    where normalized != '' and name != ''
)

select
    list_name,
    normalized,
    alias,
    name,
    is_accepted,
    is_override
from newest_first
where age = 1
