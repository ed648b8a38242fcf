-- The sites that may be named. One that only rare queries led to could give those queries away. And
-- a category, or an address with no scheme, can still hold credentials or a query string.

select distinct site
from query_site_clicks
semi join (select query from queries where is_shareable) using (query)
where not regexp_matches(site, '^[^/\s]+@|:\S*@|\?\S|&\S*=|%3[fF]')
