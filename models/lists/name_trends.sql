-- Recent is the last quarter of the log's days, and four weeks at most. Only those days' rows are read.

{% set most_recent_days = 28 %}
{% set added_clicks = 10 %}

with query_dates as (
    select * from {{ ref('query_dates') }}
),

counted_days as (
    select distinct day from {{ ref('log_days') }}
    where skip_reason is null
),

span as (
    select
        max(day) as last_day,
        least(ceil(({{ clicklex.days_between('min(day)', 'max(day)') }} + 1) / 4), {{ most_recent_days }})
            as recent_days
    from counted_days
),

recent_days as (
    select counted_days.day
    from counted_days
    inner join span on {{ clicklex.days_between('counted_days.day', 'span.last_day') }} < span.recent_days
),

recent_queries as (
    select query, sum(clicks) as clicks from {{ ref('click_outcomes') }}
    where day in (select recent_days.day from recent_days) and rejection is null and skip_reason is null
    group by query
),

recent as (
    select sum(clicks) / (select sum(query_dates.clicks) from query_dates) as share from recent_queries
),

uses as (
    select list_phrases.list_name, list_phrases.phrase, phrase_queries.query, false as is_suggestion
    from {{ ref('list_phrases') }} as list_phrases
    inner join {{ ref('phrase_queries') }} as phrase_queries
        on list_phrases.list_name = phrase_queries.list_name and list_phrases.normalized = phrase_queries.normalized

    union all

    select list_name, phrase, query, true as is_suggestion from {{ ref('suggestion_queries') }}
),

totals as (
    select
        uses.list_name,
        uses.phrase,
        uses.is_suggestion,
        cast(sum(coalesce(recent_queries.clicks, 0)) as bigint) as recent_clicks,
        cast(sum(query_dates.clicks - coalesce(recent_queries.clicks, 0)) as bigint) as earlier_clicks,
        min(query_dates.first_seen) as first_seen,
        max(query_dates.last_seen) as last_seen
    from uses
    inner join query_dates on uses.query = query_dates.query
    left join recent_queries on uses.query = recent_queries.query
    group by uses.list_name, uses.phrase, uses.is_suggestion
)

select
    totals.*,
    -- A few clicks are added to both periods, in proportion to their traffic, so that a rare name stays near 1.
    coalesce(
        (totals.recent_clicks / nullif(recent.share, 0) + {{ added_clicks }})
        / (totals.earlier_clicks / nullif(1 - recent.share, 0) + {{ added_clicks }}),
        1
    ) as growth
from totals
cross join recent
