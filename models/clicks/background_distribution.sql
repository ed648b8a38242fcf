-- p(site | random query): the denominator of equation 3.

with queries as (
    select * from {{ ref('queries') }}
),

query_site_clicks as (
    select * from {{ ref('query_site_clicks') }}
),

sites as (
    select * from {{ ref('sites') }}
),

settings as (
    select * from {{ ref('settings') }}
),

-- A hash shuffles the queries the same way on every run and every engine.
shuffled_queries as (
    select
        query,
        row_number() over (order by md5(query)) as draw
    from queries
    where (select settings.background_queries from settings) is not null
),

sample_clicks as (
    select
        query_site_clicks.site,
        sum(query_site_clicks.clicks) as clicks
    from shuffled_queries
    inner join query_site_clicks on shuffled_queries.query = query_site_clicks.query
    where shuffled_queries.draw <= (select settings.background_queries from settings)
    group by query_site_clicks.site
),

background_clicks as (
    select
        sites.top_site as site,
        sum(case
            when settings.background_queries is null then sites.clicks
            else coalesce(sample_clicks.clicks, 0)
        end) as clicks
    from sites
    cross join settings
    left join sample_clicks on sites.site = sample_clicks.site
    group by sites.top_site
),

-- A site that the sample missed gets half a click, so that its ratios stay finite.
floored as (
    select *, greatest(cast(clicks as double), 0.5) as mass from background_clicks
)

select
    site,
    cast(clicks as bigint) as clicks,
    mass / sum(mass) over () as probability
from floored
