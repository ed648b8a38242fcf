{{ config(materialized='ephemeral') }}

-- Decide what becomes of each row of the logs. Not stored, since it is as large as its input.

{% set last_counted_rank = 10 %}

with click_rows as (
    select * from {{ ref('stg_click_rows') }}
),

logs as (
    select * from {{ ref('stg_logs') }}
),

query_spellings as (
    select * from {{ ref('query_spellings') }}
),

event_outcomes as (
    select * from {{ ref('event_outcomes') }}
)

select
    click_rows.file_id,
    coalesce(query_spellings.query, click_rows.query) as query,
    click_rows.url,
    click_rows.category,
    click_rows.row_count,
    click_rows.clicks,
    case
        when logs.is_anonymized then click_rows.clicks
        else least(greatest(click_rows.anonymized_clicks, 0), click_rows.clicks)
    end as anonymized_clicks,
    click_rows.rejection,
    case
        when click_rows.rejection is not null then null
        {{ clicklex.when_nothing_to_count('click_rows', 'query_spellings.query') }}
        when click_rows.rank - logs.first_rank >= {{ last_counted_rank }}
            then 'ranked below the top {{ last_counted_rank }}'
    end as skip_reason
from click_rows
inner join logs on click_rows.file_id = logs.file_id
left join query_spellings on click_rows.query = query_spellings.spelling

union all

select file_id, query, url, category, row_count, clicks, 0 as anonymized_clicks, rejection, skip_reason
from event_outcomes
