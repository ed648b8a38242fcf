-- The positions of the phrases most worth a person's time: near the cut, and much searched for.

with ranked as (
    select
        list_name,
        position,
        row_number() over (
            partition by list_name order by doubt * doubt * ln(2 + all_clicks) desc, position
        ) as rank
    from shown_phrases
    where source != 'override' and doubt >= 0.5
)

select list_name, 'doubtful' as part, to_json(list(position order by rank)) as content
from ranked
where rank <= 100
group by list_name
