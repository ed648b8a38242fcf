with raw_logs as (
    select * from {{ source('raw', 'logs') }}
),

click_table as (
    select * from {{ ref('stg_click_table') }}
),

logs as (
    select file_id, layout, is_public, rules as content from raw_logs
    union all
    select
        0 as file_id,
        case when click_table.has_counts then 'counted clicks' else 'single clicks' end as layout,
        stored.is_public,
        concat(stored.version_of_rules, {{ clicklex.bag_key(
            "concat_ws('|', day, rejection, query, url, category, title, row_count, clicks, anonymized_clicks, person)"
        ) }}) as content
    from click_table
    cross join {{ source('raw', 'click_table') }} as stored
    group by click_table.has_counts, stored.is_public, stored.version_of_rules
),

first_ranks as (
    select
        file_id,
        -- Some tools number results from 0.
        least(min(rank), 1) as first_rank
    from {{ source('raw', 'clicks') }}
    where rejection is null and rank >= 0
    group by file_id
),

-- Whatever else changes a log's counted clicks. Event logs are linked to each other, so each depends on all.
dependencies as (
    select file_id, concat(day, skip_reason) as text from {{ ref('log_days') }}
    where skip_reason is not null
    union all
    select file_id, concat(day, excess_clicks) as text from {{ ref('click_bursts') }}
    union all
    select own.file_id, cast(other.file_id as string) as text
    from raw_logs as own
    cross join raw_logs as other
    where own.layout in ('ga4', 'ubi', 'signals') and other.layout in ('ga4', 'ubi', 'signals')
),

digests as (
    select file_id, md5({{ clicklex.join_words('text', 'text') }}) as digest from dependencies
    group by file_id
)

select
    logs.file_id,
    logs.is_public as is_anonymized,
    logs.layout in ('orcas', 'result pages') as is_uncounted,
    first_ranks.first_rank,
    md5(concat_ws(' ', logs.file_id, logs.is_public, logs.content, digests.digest)) as version
from logs
left join first_ranks on logs.file_id = first_ranks.file_id
left join digests on logs.file_id = digests.file_id
