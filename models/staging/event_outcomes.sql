-- depends_on: {{ ref('stg_files') }}

-- Give each click the query of the latest search before it on the page that it came from. The two
-- may be in different files, so this comes after the cache.

with event_rows as (
    select * from {{ ref('stg_event_rows') }}
),

searches as (
    select
        page_key,
        happened_at,
        max(query) as query,
        lead(happened_at) over (partition by page_key order by happened_at) as replaced_at
    from event_rows
    where is_search and page_key is not null
    group by page_key, happened_at
),

results_pages as (
    select distinct page_key from searches
),

linked as (
    select
        event_rows.file_id,
        event_rows.url,
        event_rows.category,
        event_rows.rejection,
        case
            when event_rows.referrer_key is not null then searches.query
            when not event_rows.is_search then event_rows.query
        end as query,
        case
            when event_rows.referrer_key is null then event_rows.skip_reason
            when results_pages.page_key is not null then 'a search, not a click'
            when searches.page_key is null then 'not reached from a search'
        end as skip_reason,
        event_rows.clicks > 0 as has_clicks,
        sum(event_rows.row_count) as row_count,
        sum(event_rows.clicks) as clicks
    from event_rows
    left join searches
        on
            event_rows.referrer_key = searches.page_key
            and event_rows.happened_at >= searches.happened_at
            and (searches.replaced_at is null or event_rows.happened_at < searches.replaced_at)
    left join results_pages on event_rows.page_key = results_pages.page_key
    group by all
),

decoded as (
    select
        *,
        {{ clicklex.without_percent_escapes('query') }} as typed
    from linked
),

redacted as (
    select
        *,
        {{ clicklex.without_url_secrets('typed') }} as harmless
    from decoded
),

normalized as (
    select
        *,
        {{ clicklex.normalize('harmless') }} as normalized_query
    from redacted
)

select
    normalized.file_id,
    normalized.normalized_query as query,
    normalized.url,
    normalized.category,
    cast(normalized.row_count as bigint) as row_count,
    cast(normalized.clicks as bigint) as clicks,
    normalized.rejection,
    case
        when normalized.rejection is not null or normalized.skip_reason is not null then normalized.skip_reason
        {{ clicklex.when_nothing_to_count('normalized', 'normalized.normalized_query') }}
    end as skip_reason
from normalized
