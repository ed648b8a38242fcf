-- Equation 2: clicks(site | list) = the sum of the site's clicks over the list's phrases.
-- Equation 1: p(site | list) = clicks(site | list) / the same over all sites.

with scored_phrase_sites as (
    select * from {{ ref('scored_phrase_sites') }}
),

list_site_clicks as (
    select
        list_name,
        top_site as site,
        cast(sum(clicks) as bigint) as clicks
    from scored_phrase_sites
    group by list_name, top_site
)

select
    list_name,
    site,
    clicks,
    clicks / sum(clicks) over (partition by list_name) as probability
from list_site_clicks
