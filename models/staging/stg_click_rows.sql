{{ config(materialized='log_cache') }}

-- depends_on: {{ ref('stg_event_rows') }} {{ clicklex.clicks_table_node() }}

-- The one pass over the plain logs. Rows that read alike are rolled up at once, so that all
-- later work is done once for each distinct pair. A rejected row stays apart, with its line.

with click_rows as (
    select * from {{ source('inputs', 'click_rows') }}
),

checked as (
    select
        *,
        {{ clicklex.rejection('rank') }} as rejection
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
    nullif({{ clicklex.lower('trim(category)') }}, '') as category,
    rank,
    row_count,
    coalesce(try_cast(clicks as bigint), 0) as clicks,
    coalesce(try_cast(anonymized_clicks as bigint), 0) as anonymized_clicks
from rolled_up
