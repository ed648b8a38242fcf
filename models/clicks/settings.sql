{{ config(meta={'holds_settings': true}) }}

-- Settle each setting that was left to `auto`, from what the logs turned out to hold.

with request as (
    select * from {{ ref('stg_request') }}
),

query_url_clicks as (
    select * from {{ ref('query_url_clicks') }}
),

host_domains as (
    select * from {{ ref('host_domains') }}
),

catalog as (
    select count(category) as categorized_count from {{ ref('stg_catalog') }}
),

whole_log as (
    select
        sum(clicks) as clicks,
        sum(anonymized_clicks) > 0 as has_uncounted_rows,
        count(category) as categorized_count
    from query_url_clicks
),

domains as (
    select sum(clicks) as clicks from host_domains
    group by coalesce(domain, host)
),

web as (
    select
        coalesce(sum(clicks), 0) as clicks,
        coalesce(max(clicks), 0) as top_domain_clicks
    from domains
)

select
    coalesce(request.min_clicks, case when whole_log.has_uncounted_rows then 1 else 10 end) as min_clicks,
    request.top_sites,
    request.background_queries,
    coalesce(request.site_level, case
        when whole_log.clicks is null then 'domain'
        when web.top_domain_clicks * 10 < whole_log.clicks * 9 and web.clicks * 2 > whole_log.clicks then 'domain'
        when whole_log.categorized_count + catalog.categorized_count > 0 then 'category'
        else 'path'
    end) as site_level,
    request.split_sites,
    request.min_shared_clicks,
    request.language,
    request.walk,
    request.min_similarity,
    request.is_sample,
    request.fingerprint
from request
cross join whole_log
cross join catalog
cross join web
