{{ config(meta={'holds_settings': true}, post_hook="{{ clicklex.forget_stale_results() }}") }}

-- depends_on: {{ ref('stg_files') }}

select
    fingerprint,
    is_sample,
    min_clicks,
    top_sites,
    background_queries,
    site_level,
    split_sites,
    min_shared_clicks,
    language,
    walk,
    min_similarity
from {{ source('inputs', 'request') }}
