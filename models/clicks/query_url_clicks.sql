{{ config(clicklex.merged_on(
    ['query', 'url'],
    sum=['clicks', 'anonymized_clicks', 'uncounted_clicks', 'anonymous_searches'],
    min=['category', 'title']
)) }}

select
    query,
    url,
    cast(sum(clicks) as bigint) as clicks,
    cast(sum(anonymized_clicks) as bigint) as anonymized_clicks,
    min(category) as category,
    min(title) as title,
    cast(sum(uncounted_clicks) as bigint) as uncounted_clicks,
    cast(sum(anonymous_searches) as bigint) as anonymous_searches
from {{ ref('click_outcomes') }}
where rejection is null and skip_reason is null and {{ clicklex.is_in_new_log('file_id') }}
group by query, url
