-- Each list's best suggestions, with the sites that their searchers click most.

with best as (
    select
        list_suggestions.*,
        row_number() over (partition by list_name order by weight desc, list_suggestions.clicks desc, phrase) as rank
    from list_suggestions
    semi join queries on list_suggestions.phrase = queries.query and queries.is_shareable
    qualify rank <= 500
),

top_sites as (
    select query as phrase, min_by(struct_pack(site, clicks), (-clicks, site), 6) as sites
    from query_site_clicks
    semi join best on query_site_clicks.query = best.phrase
    semi join shareable_sites using (site)
    group by query
)

select
    list_name,
    'suggestions' as part,
    to_json(list(struct_pack(phrase, weight, clicks, sites := coalesce(sites, [])) order by rank)) as content
from best
left join top_sites using (phrase)
group by list_name
