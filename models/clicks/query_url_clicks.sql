select
    query,
    url,
    cast(sum(clicks) as bigint) as clicks,
    cast(sum(anonymized_clicks) as bigint) as anonymized_clicks,
    min(category) as category
from {{ ref('click_outcomes') }}
where rejection is null and skip_reason is null
group by query, url
