-- A log and a catalogue seldom spell a key alike. Each clicked URL takes the item that it matches most closely.

with catalog as (
    select url from {{ ref('stg_catalog') }}
),

further_keys as (
    select * from {{ ref('stg_catalog_attributes') }}
    where is_key
),

any_item as (
    select count(*) as item_count from catalog
    having count(*) > 0
),

-- With no catalogue this cross join is empty, so the log is not scanned.
clicked_urls as (
    select query_url_clicks.url, cast(sum(query_url_clicks.clicks) as bigint) as clicks
    from {{ ref('query_url_clicks') }} as query_url_clicks
    cross join any_item
    group by query_url_clicks.url
),

catalog_keys as (
    select url as item, '' as key_column, url as spelling, {{ clicklex.loose_key('url') }} as loose_key from catalog
    union all
    select url as item, attribute as key_column, value as spelling, {{ clicklex.loose_key('value') }} as loose_key
    from further_keys
),

log_keys as (
    select *, {{ clicklex.loose_key('url') }} as loose_key from clicked_urls
),

-- The catalogue's page may lack the query string that the log's has.
log_spellings as (
    select url, loose_key, 1 as distance from log_keys
    union all
    select url, split_part(loose_key, '?', 1) as loose_key, 2 as distance from log_keys
    where loose_key like '%?%'
),

matches as (
    select
        log_spellings.url,
        catalog_keys.item,
        catalog_keys.key_column,
        case when log_spellings.url = catalog_keys.spelling then 0 else log_spellings.distance end as distance
    from log_spellings
    inner join catalog_keys on log_spellings.loose_key = catalog_keys.loose_key
    -- Either side may give a path where the other gives the host too.
    union all
    select log_spellings.url, catalog_keys.item, catalog_keys.key_column, log_spellings.distance + 2 as distance
    from log_spellings
    inner join catalog_keys on {{ clicklex.key_path('log_spellings.loose_key') }} = catalog_keys.loose_key
    union all
    select log_spellings.url, catalog_keys.item, catalog_keys.key_column, log_spellings.distance + 2 as distance
    from log_spellings
    inner join catalog_keys on log_spellings.loose_key = {{ clicklex.key_path('catalog_keys.loose_key') }}
),

-- A number may be one item's sku and another's id. The log uses the column that matches more.
key_columns as (
    select key_column, count(*) as match_count from matches
    group by key_column
),

ranked as (
    select
        matches.url,
        matches.item,
        row_number() over (
            partition by matches.url
            order by key_columns.match_count desc, matches.distance asc, matches.item asc
        ) as rank
    from matches
    inner join key_columns on matches.key_column = key_columns.key_column
)

select
    ranked.url,
    ranked.item,
    clicked_urls.clicks
from ranked
inner join clicked_urls on ranked.url = clicked_urls.url
where ranked.rank = 1
