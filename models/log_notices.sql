{{ config(materialized='ephemeral') }}

with files as (
    select * from {{ ref('stg_files') }}
),

log_days as (
    select * from {{ ref('log_days') }}
),

undated_logs as (
    select logs.file_id
    from {{ ref('stg_logs') }} as logs
    inner join {{ ref('stg_log_settings') }} as settings on settings.window_days is not null
    where logs.file_id not in (select log_days.file_id from log_days)
)

select note as notice from {{ source('raw', 'notes') }}

union all

select concat(file, ': ', note) as notice from files
where note is not null

union all

select concat(file, ' was skipped: it could not be read as ', input, '.') as notice from files
where layout = 'passed over'

union all

select concat(file, ': ', sum(row_count), ' of its rows could not be used. See the table rejected_rows.') as notice
from {{ ref('input_row_counts') }}
where outcome = 'rejected'
group by file

union all

select
    concat(
        least(own.file, other.file), ' and ', greatest(own.file, other.file), ' may hold the same clicks of ',
        min(log_days.day), '. Both are counted. If they overlap, remove the day from one.'
    ) as notice
from log_days
inner join files as own on log_days.file_id = own.file_id
inner join files as other on log_days.doubtful_twin_id = other.file_id
where log_days.skip_reason is null
group by least(own.file, other.file), greatest(own.file, other.file)

union all

select concat(files.file, ' has no dates, so all its rows count, whatever window_days is.') as notice
from undated_logs
inner join files on undated_logs.file_id = files.file_id

union all

select
    concat(
        files.file, ': ', sum(bursts.excess_clicks), ' clicks of ', bursts.day,
        ' look like a burst from a robot, and are not counted. See the table click_bursts.'
    ) as notice
from {{ ref('click_bursts') }} as bursts
inner join files on bursts.file_id = files.file_id
group by files.file, bursts.day
