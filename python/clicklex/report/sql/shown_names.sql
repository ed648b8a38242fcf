-- The phrases and suggestions that the page explains. Suggestions are numbered after the phrases.

with phrase_counts as (
    select list_name, count(*) as phrase_count from shown_phrases
    group by list_name
)

select list_name, phrase, normalized, position, clicks, containing_clicks from shown_phrases
union all
select
    list_name,
    shown_suggestions.phrase,
    shown_suggestions.phrase as normalized,
    coalesce(phrase_counts.phrase_count, 0) + shown_suggestions.rank - 1 as position,
    null as clicks,
    null as containing_clicks
from shown_suggestions
left join phrase_counts using (list_name)
