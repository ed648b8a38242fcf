with query_url_clicks as (
    select * from {{ ref('query_url_clicks') }}
),

first_steps as (
    select * from {{ ref('walk_first_steps') }}
),

natural_language_queries as (
    select * from {{ ref('natural_language_queries') }}
),

reached as (
    select url, query, clicks from query_url_clicks
    where url in (select first_steps.url from first_steps)
),

urls as (
    select url, cast(sum(clicks) as double) as clicks from reached
    group by url
)

select
    reached.url,
    reached.query as keyword_query,
    reached.clicks / urls.clicks as probability
from reached
inner join urls on reached.url = urls.url
where not exists (
    select 1 from natural_language_queries
    where natural_language_queries.query = reached.query
)
