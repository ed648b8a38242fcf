with shareable_queries as (
    select query, clicks from {{ ref('queries') }}
    where is_shareable
),

items as (
    select url, title, normalized, category, clicks, is_catalogued
    from {{ ref('catalog_items') }}
    where category is not null
),

category_ranks as (
    select category, row_number() over (order by sum(clicks) desc, count(*) desc, category) as category_rank
    from items
    group by category
),

item_clicks as (
    select coalesce(url_items.item, clicks.url) as url, cast(sum(clicks.clicks) as bigint) as clicks
    from {{ ref('query_url_clicks') }} as clicks
    inner join shareable_queries on clicks.query = shareable_queries.query
    left join {{ ref('url_items') }} as url_items on clicks.url = url_items.url
    group by all
),

examples as (
    select
        'query' as origin,
        categories.query as text,
        categories.category,
        shareable_queries.clicks,
        cast(null as double) as rank_in_category
    from {{ ref('query_categories') }} as categories
    inner join shareable_queries on categories.query = shareable_queries.query
    where categories.probability > 0.5

    union all

    select
        'title' as origin,
        left(items.title, 200) as text,
        items.category,
        coalesce(item_clicks.clicks, 0) as clicks,
        percent_rank() over (
            partition by items.category order by coalesce(item_clicks.clicks, 0) desc, md5(items.url)
        ) as rank_in_category
    from items
    left join item_clicks on items.url = item_clicks.url
    -- A title that only a log has may be private too, so it needs a shareable query that led to it.
    where items.normalized != '' and (items.is_catalogued or item_clicks.clicks > 0)
)

select
    examples.origin,
    examples.text,
    examples.category,
    examples.clicks,
    category_ranks.category_rank,
    examples.rank_in_category
from examples
inner join category_ranks on examples.category = category_ranks.category
