with phrase_scores as (
    select * from {{ ref('phrase_scores') }}
),

list_bars as (
    select * from {{ ref('list_bars') }}
),

coverage as (
    select
        list_name,
        count(*) as phrase_count,
        count(case when status = 'scored' then 1 end) as scored_count,
        count(case when status = 'few_clicks' then 1 end) as few_clicks_count,
        count(case when clicks = 0 and containing_clicks > 0 then 1 end) as contained_only_count,
        count(case when clicks = 0 and containing_clicks = 0 then 1 end) as unseen_count,
        count(case when weight >= 0.5 then 1 end) as likely_member_count
    from phrase_scores
    group by list_name
)

select
    coverage.*,
    list_bars.mean_lift,
    coalesce(list_bars.has_signal, false) as has_signal
from coverage
left join list_bars on coverage.list_name = list_bars.list_name
