{{ config(materialized='log_cache') }}

-- The one pass over the raw logs. Rows that read alike are rolled up at once, so that all
-- later work is done once for each distinct pair. A rejected row stays apart, with its line.

{% set max_query_length = 2000 %}
{% set max_url_length = 16000 %}
{% set max_clicks_in_a_row = 1000000000000 %}

with click_rows as (
    select * from {{ source('inputs', 'click_rows') }}
),

checked as (
    select
        *,
        case
            when problem is not null then problem
            when length(query) > {{ max_query_length }}
                then 'the query is longer than {{ max_query_length }} characters'
            when length(url) > {{ max_url_length }}
                then 'the URL is longer than {{ max_url_length }} characters'
            -- Totals and searches without a click are skipped later, whatever their numbers.
            when coalesce(query, '') = '' or coalesce(url, '') = '' then null
            when clicks is null then 'the click count is missing or not a whole number'
            when clicks < 0 then 'the click count is negative'
            when clicks > {{ max_clicks_in_a_row }} then 'the click count is over a trillion'
            when rank < 0 then 'the rank is missing, negative or not a whole number'
        end as rejection
    from click_rows
),

rolled_up as (
    select
        file_id,
        query,
        url,
        category,
        rank,
        rejection,
        case when rejection is not null then line end as line,
        clicks > 0 as has_clicks,
        count(*) as row_count,
        sum(clicks) as clicks,
        sum(anonymized_clicks) as anonymized_clicks
    from checked
    group by all
)

select
    file_id,
    line,
    rejection,
    case when rejection is null then coalesce(query, '') end as query,
    case
        when rejection is not null then null
        -- Trimming is slow, and few URLs need it.
        when url like ' %' or url like '% ' then trim(url)
        else coalesce(url, '')
    end as url,
    nullif(lower(trim(category)), '') as category,
    rank,
    row_count,
    coalesce(try_cast(clicks as bigint), 0) as clicks,
    coalesce(try_cast(anonymized_clicks as bigint), 0) as anonymized_clicks
from rolled_up
