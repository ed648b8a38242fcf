-- The paper keeps the 10,000 most clicked sites and treats all the rest as one.

with query_site_clicks as (
    select * from {{ ref('query_site_clicks') }}
),

settings as (
    select * from {{ ref('settings') }}
),

totals as (
    select
        site,
        cast(sum(clicks) as bigint) as clicks
    from query_site_clicks
    group by site
),

ranked as (
    select *, row_number() over (order by clicks desc, site asc) as rank from totals
)

select
    ranked.site,
    ranked.clicks,
    ranked.rank,
    case when ranked.rank <= settings.top_sites then ranked.site else '(other)' end as top_site
from ranked
cross join settings
