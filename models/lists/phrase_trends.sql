{% set notable_growth = 1.5 %}

select
    trends.list_name,
    trends.phrase,
    trends.recent_clicks,
    trends.earlier_clicks,
    trends.growth,
    trends.first_seen,
    trends.last_seen,
    case
        when trends.growth >= {{ notable_growth }} and trends.earlier_clicks = 0 then 'new'
        when trends.growth >= {{ notable_growth }} then 'rising'
        when trends.growth * {{ notable_growth }} <= 1 and trends.recent_clicks = 0 then 'stale'
        when trends.growth * {{ notable_growth }} <= 1 then 'falling'
        else 'steady'
    end as trend,
    trends.is_suggestion
from {{ ref('name_trends') }} as trends
left join {{ ref('list_suggestions') }} as suggestions
    on trends.list_name = suggestions.list_name and trends.phrase = suggestions.phrase
where suggestions.phrase is not null or not trends.is_suggestion
