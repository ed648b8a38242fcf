{{ config(clicklex.merged_on(['query', 'site'], sum=['clicks', 'anonymized_clicks', 'anonymous_searches'])) }}

with url_clicks as (
    {{ clicklex.unmerged_clicks() }}
)

select
    query,
    site,
    cast(sum(clicks) as bigint) as clicks,
    cast(sum(anonymized_clicks) as bigint) as anonymized_clicks,
    cast(sum(anonymous_searches) as bigint) as anonymous_searches
from ({{ clicklex.with_site('url_clicks') }}) as clicks_with_sites
group by query, site
