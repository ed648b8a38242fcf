{{ config(materialized='log_cache') }}

-- The one pass over the logs in which not every row is a click. A row is judged on its own here,
-- since it is cached by file. Ids of users, sessions and queries survive only inside digests.

with event_rows as (
    select * from {{ source('inputs', 'event_rows') }}
),

judged as (
    select
        *,
        {{ clicklex.rejection() }} as rejection,
        {{ clicklex.by_layout('skip_reason') }} as skip_reason,
        coalesce({{ clicklex.by_layout('is_search') }}, false) as shows_results
    from event_rows
),

sorted_out as (
    select
        *,
        rejection is null and shows_results as is_search,
        rejection is null and not shows_results and skip_reason is null as may_be_click
    from judged
),

-- Of all other rows only the number is kept, so most events roll up to almost nothing.
pared_down as (
    select
        file_id,
        rejection,
        is_search,
        case when rejection is not null then line end as line,
        case
            when is_search then 'a search, not a click'
            when rejection is null then skip_reason
        end as skip_reason,
        case when is_search or may_be_click then coalesce(query, '') end as query,
        case when may_be_click then coalesce(trim(url), '') end as url,
        case when may_be_click then nullif({{ clicklex.lower('trim(category)') }}, '') end as category,
        case when is_search or may_be_click then {{ clicklex.by_layout('page_key') }} end as page_key,
        case when may_be_click then {{ clicklex.by_layout('referrer_key') }} end as referrer_key,
        case when is_search or may_be_click then coalesce(happened_at, 0) end as happened_at,
        case when may_be_click then clicks end as clicks
    from sorted_out
)

select
    file_id,
    line,
    rejection,
    skip_reason,
    is_search,
    query,
    url,
    category,
    page_key,
    referrer_key,
    happened_at,
    count(*) as row_count,
    coalesce(try_cast(sum(clicks) as bigint), 0) as clicks
from pared_down
group by
    file_id, line, rejection, skip_reason, is_search, query, url, category, page_key, referrer_key, happened_at,
    clicks > 0
