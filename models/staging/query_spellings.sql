{{ config(meta={'grows': {'keys': ['spelling']}}) }}

-- Most queries are typed in plain lower case already. Only the others pay for the normaliser.

with click_rows as (
    select * from {{ ref('stg_click_rows') }}
),

unusual_spellings as (
    select distinct query as spelling
    from click_rows
    where {{ clicklex.is_in_new_log('file_id') }} and not ({{ clicklex.is_plain('query') }})
),

decoded as (
    select
        spelling,
        {{ clicklex.without_percent_escapes('spelling') }} as typed
    from unusual_spellings
),

redacted as (
    select
        spelling,
        {{ clicklex.without_url_secrets('typed') }} as harmless
    from decoded
)

select
    spelling,
    {{ clicklex.normalize('harmless') }} as query
from redacted
