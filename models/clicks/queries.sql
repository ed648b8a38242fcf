with query_url_clicks as (
    select * from {{ ref('query_url_clicks') }}
),

request as (
    select * from {{ ref('stg_request') }}
),

totals as (
    select
        query,
        cast(sum(clicks) as bigint) as clicks,
        max(anonymized_clicks) > 0 as is_public
    from query_url_clicks
    group by query
)

select
    totals.query,
    totals.clicks,
    totals.is_public or totals.clicks >= request.min_shared_clicks as is_shareable
from totals
cross join request
