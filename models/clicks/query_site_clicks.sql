with query_url_clicks as (
    select * from {{ ref('query_url_clicks') }}
)

select
    query,
    site,
    cast(sum(clicks) as bigint) as clicks
from ({{ clicklex.with_site('query_url_clicks') }}) as clicks_with_sites
group by query, site
