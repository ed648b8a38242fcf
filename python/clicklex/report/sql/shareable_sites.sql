-- The sites that may be named. One that only rare queries led to could give those queries away. And
-- a category, or an address with no scheme, can still hold credentials or a query string.

with clicked as (
    select distinct query_site_clicks.site
    from query_site_clicks
    inner join queries using (query)
    where queries.is_shareable
)

select site from clicked
where not regexp_matches(site, $secret)
