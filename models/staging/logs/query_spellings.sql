{{ config(unique_key='spelling') }}

-- Most queries are typed in plain lower case already. Only the others go through the slow normaliser.

with typed_queries as (
    select file_id, query from {{ ref('click_rows') }}
    union all
    select file_id, query from {{ source('raw', 'events') }}
),

unusual_spellings as (
    select distinct query as spelling
    from typed_queries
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
        *,
        {{ clicklex.without_url_secrets('typed') }} as harmless
    from decoded
)

select
    spelling,
    {{ clicklex.normalize('harmless') }} as query,
    {{ clicklex.with_clitics_marked('harmless') }} as marked,
    {{ clicklex.has_secret_as_typed('typed') }} as has_secret
from redacted
