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
        when click_rows.query = '' and click_rows.url = '' then 'empty row'
        when click_rows.query = '' then 'no query'
        when click_rows.url = '' then 'no URL'
        when query_spellings.query = '' then 'no letter or digit in the query'
        when click_rows.clicks = 0 then 'no clicks'
        when click_rows.rank - logs.first_rank >= {{ last_counted_rank }}
            then 'ranked below the top {{ last_counted_rank }}'
    end as skip_reason
from click_rows
inner join logs on click_rows.file_id = logs.file_id
left join query_spellings on click_rows.query = query_spellings.spelling
