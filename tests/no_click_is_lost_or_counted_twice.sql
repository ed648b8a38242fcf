-- However the log is grouped, it holds the clicks of the rows that were counted.

with counted as (
    select coalesce(sum(clicks), 0) as clicks from {{ ref('input_row_counts') }}
),

totals as (
    {% for model in ['query_url_clicks', 'queries', 'origin_hosts', 'query_site_clicks', 'sites'] %}
        select '{{ model }}' as model, coalesce(sum(clicks), 0) as clicks from {{ ref(model) }}
        union all
    {% endfor %}
    -- A sampled background holds only some of them.
    select 'background_distribution' as model, coalesce(sum(clicks), 0) as clicks
    from {{ ref('background_distribution') }}
    having (select max(settings.background_queries) from {{ ref('settings') }} as settings) is null
)

select
    totals.model,
    totals.clicks,
    counted.clicks as counted_clicks
from totals
cross join counted
where totals.clicks != counted.clicks
