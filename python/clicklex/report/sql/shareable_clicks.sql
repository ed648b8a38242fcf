-- phrase_site_clicks, from shareable queries alone. A phrase is the user's own text, but that someone
-- searched for it, or for something longer, and where they went next, is the log's.

select
    phrase_queries.list_name,
    phrase_queries.normalized,
    query_site_clicks.site,
    cast(sum(if(phrase_queries.is_exact, query_site_clicks.clicks, 0)) as bigint) as clicks,
    cast(sum(if(phrase_queries.is_exact, 0, query_site_clicks.clicks)) as bigint) as containing_clicks
from phrase_queries
inner join queries using (query)
inner join query_site_clicks using (query)
inner join shareable_sites using (site)
where queries.is_shareable
group by all
