{{ config(meta={'grows': {
    'keys': ['query', 'url'],
    'combine': {'clicks': '%s + %s', 'anonymized_clicks': '%s + %s', 'category': 'least(%s, %s)'}
}}) }}

select
    query,
    url,
    cast(sum(clicks) as bigint) as clicks,
    cast(sum(anonymized_clicks) as bigint) as anonymized_clicks,
    min(category) as category
from {{ ref('click_outcomes') }}
where rejection is null and skip_reason is null and {{ clicklex.is_in_new_log('file_id') }}
group by query, url
