-- A robot clicks one URL on one day far more than the whole query is clicked on any other. News and
-- launches do not look like that, since the days beside them are busy too.

{% set fewest_clicks = 200 %}
{% set fewest_days = 4 %}
{% set times_busiest_day = 50 %}
{% set times_allowed = 10 %}

with dated as (
    select * from {{ ref('click_rows') }}
    where day is not null and query != '' and url != '' and rank is null
),

day_count as (
    select count(distinct day) as days from {{ ref('log_days') }}
),

-- Logs with user ids are exempt: each person's repeated clicks were already removed.
crowded as (
    select file_id, day, query, url, sum(clicks) as clicks from dated
    where clicks >= {{ fewest_clicks }} and anonymous_searches is null
    group by file_id, day, query, url
),

query_days as (
    select query, day, sum(clicks) as clicks from dated
    where query in (select crowded.query from crowded)
    group by query, day
),

busiest_days as (
    select
        query,
        day,
        row_number() over (partition by query order by clicks desc, day asc) as rank,
        lead(clicks, 1, 1) over (partition by query order by clicks desc, day asc) as next_clicks
    from query_days
)

select
    crowded.file_id,
    crowded.day,
    crowded.query,
    crowded.url,
    cast(crowded.clicks - {{ times_allowed }} * greatest(busiest_days.next_clicks, 1) as bigint) as excess_clicks
from crowded
inner join busiest_days on crowded.query = busiest_days.query and crowded.day = busiest_days.day
inner join day_count on day_count.days >= {{ fewest_days }}
where busiest_days.rank = 1 and crowded.clicks > {{ times_busiest_day }} * greatest(busiest_days.next_clicks, 1)
