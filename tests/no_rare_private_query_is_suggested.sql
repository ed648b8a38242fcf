-- Suggestions leave the warehouse. Their clicks are counted afresh here, without `is_shareable`.

select
    list_suggestions.list_name,
    list_suggestions.phrase
from {{ ref('list_suggestions') }} as list_suggestions
cross join {{ ref('settings') }} as settings
left join {{ ref('query_url_clicks') }} as query_url_clicks on list_suggestions.phrase = query_url_clicks.query
group by list_suggestions.list_name, list_suggestions.phrase, settings.min_shared_clicks
having
    coalesce(sum(query_url_clicks.clicks), 0) < settings.min_shared_clicks
    and coalesce(sum(query_url_clicks.anonymized_clicks), 0) = 0
