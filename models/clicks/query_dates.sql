{{ config(clicklex.merged_on(['query'], sum=['clicks'], min=['first_seen'], max=['last_seen'])) }}

select
    query,
    cast(sum(clicks) as bigint) as clicks,
    min(day) as first_seen,
    max(day) as last_seen
from {{ ref('click_outcomes') }}
where day is not null and rejection is null and skip_reason is null and {{ clicklex.is_in_new_log('file_id') }}
group by query
