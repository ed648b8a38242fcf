{{ config(materialized='ephemeral') }}

-- Decide what becomes of each row of the logs. Not stored, since it is as large as its input.

{% set last_counted_rank = 10 %}

with logs as (
    select * from {{ ref('stg_logs') }}
),

skipped_days as (
    select * from {{ ref('log_days') }}
    where skip_reason is not null
),

query_spellings as (
    select * from {{ ref('query_spellings') }}
),

all_rows as (
    select
        file_id, day, query, url, category, title, rank, rejection, skip_reason, row_count, clicks,
        anonymized_clicks, uncounted_clicks, anonymous_searches
    from {{ ref('click_rows') }}

    union all

    select
        file_id, day, query, url, category, null as title, null as rank, rejection, skip_reason, row_count, clicks,
        null as anonymized_clicks, null as uncounted_clicks, anonymous_searches
    from {{ ref('event_outcomes') }}

    union all

    -- Subtract the excess clicks of each burst.
    select
        file_id, day, query, url, null as category, null as title, null as rank, null as rejection,
        null as skip_reason, 0 as row_count, -excess_clicks as clicks, null as anonymized_clicks,
        null as uncounted_clicks, null as anonymous_searches
    from {{ ref('click_bursts') }}
)

select
    all_rows.file_id,
    all_rows.day,
    coalesce(query_spellings.query, all_rows.query) as query,
    all_rows.url,
    all_rows.category,
    all_rows.title,
    all_rows.row_count,
    all_rows.clicks,
    -- A copy of `query_url_clicks` states these three, which can be no more than its clicks.
    case
        when logs.is_anonymized then all_rows.clicks
        when all_rows.anonymized_clicks > 0 then least(all_rows.anonymized_clicks, all_rows.clicks)
        else 0
    end as anonymized_clicks,
    case
        when logs.is_uncounted then all_rows.clicks
        when coalesce(all_rows.uncounted_clicks, all_rows.anonymized_clicks) > 0
            then least(coalesce(all_rows.uncounted_clicks, all_rows.anonymized_clicks), all_rows.clicks)
        else 0
    end as uncounted_clicks,
    case
        when all_rows.anonymous_searches is not null then least(all_rows.anonymous_searches, all_rows.clicks)
        -- A page of results is one search.
        when all_rows.rank > logs.first_rank then 0
        else all_rows.clicks
    end as anonymous_searches,
    all_rows.rejection,
    case
        when all_rows.rejection is not null then null
        when all_rows.skip_reason is not null then all_rows.skip_reason
        when skipped_days.skip_reason is not null then skipped_days.skip_reason
        when all_rows.query = '' and all_rows.url = '' then 'empty row'
        when all_rows.query = '' then 'no query'
        when all_rows.url = '' then 'no URL'
        when query_spellings.query = '' then 'no letter or digit in the query'
        when all_rows.clicks = 0 then 'no clicks'
        when all_rows.rank - logs.first_rank >= {{ last_counted_rank }}
            then 'ranked below the top {{ last_counted_rank }}'
    end as skip_reason
from all_rows
inner join logs on all_rows.file_id = logs.file_id
left join skipped_days on all_rows.file_id = skipped_days.file_id and all_rows.day = skipped_days.day
left join query_spellings on all_rows.query = query_spellings.spelling
