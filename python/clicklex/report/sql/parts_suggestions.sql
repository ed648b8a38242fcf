-- Each list's best suggestions, with the sites that their searchers click most. Only shareable
-- queries are ever suggested.

with best as (
    select *, row_number() over (partition by list_name order by weight desc, clicks desc, phrase asc) as rank
    from list_suggestions
    qualify rank <= 500
),

top_sites as (
    select query as phrase, min_by(struct_pack(site, clicks), (-clicks, site), 6) as sites
    from query_site_clicks
    where
        query in (select best.phrase from best)
        and site in (select shareable_sites.site from shareable_sites)
    group by query
),

suggestions as (
    select best.*, coalesce(top_sites.sites, []) as sites
    from best
    left join top_sites using (phrase)
)

select
    list_name,
    'suggestions' as part,
    to_json(list(struct_pack(phrase, weight, clicks, sites) order by rank)) as content
from suggestions
group by list_name
