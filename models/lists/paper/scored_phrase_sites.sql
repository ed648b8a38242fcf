-- p(site | phrase), for the phrases with enough clicks to take part in the paper's scores.

with phrase_site_clicks as (
    select * from {{ ref('phrase_site_clicks') }}
),

phrase_clicks as (
    select * from {{ ref('phrase_clicks') }}
),

sites as (
    select * from {{ ref('sites') }}
)

select
    phrase_site_clicks.list_name,
    phrase_site_clicks.normalized,
    phrase_site_clicks.site,
    sites.top_site,
    phrase_site_clicks.clicks,
    phrase_site_clicks.clicks / phrase_clicks.clicks as probability
from phrase_site_clicks
inner join phrase_clicks
    on
        phrase_site_clicks.list_name = phrase_clicks.list_name
        and phrase_site_clicks.normalized = phrase_clicks.normalized
inner join sites on phrase_site_clicks.site = sites.site
where phrase_clicks.status = 'scored' and phrase_site_clicks.clicks > 0
