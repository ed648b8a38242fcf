with query_url_clicks as (
    select * from {{ ref('query_url_clicks') }}
),

first_steps as (
    select * from {{ ref('walk_first_steps') }}
),

natural_language_queries as (
    select * from {{ ref('natural_language_queries') }}
),

settings as (
    select * from {{ ref('settings') }}
),

-- A walk through one URL needs P(query | URL) to reach the threshold, which rules out most queries.
urls as (
    select
        first_steps.url,
        min(case
            when first_steps.needs_same_words or settings.walk = 'exact' then 0
            else {{ clicklex.least_similarity('settings.min_similarity') }} / first_steps.probability - 1e-9
        end) as least_probability
    from first_steps
    cross join settings
    group by first_steps.url
),

totals as (
    select
        urls.url,
        urls.least_probability,
        cast(sum(query_url_clicks.clicks) as double) as clicks
    from query_url_clicks
    inner join urls on query_url_clicks.url = urls.url
    where urls.least_probability <= 1
    group by urls.url, urls.least_probability
)

select
    query_url_clicks.url,
    query_url_clicks.query as keyword_query,
    query_url_clicks.clicks / totals.clicks as probability
from query_url_clicks
inner join totals on query_url_clicks.url = totals.url
where
    query_url_clicks.clicks >= totals.least_probability * totals.clicks
    and not exists (
        select 1 from natural_language_queries
        where natural_language_queries.query = query_url_clicks.query
    )
