-- What a user should know about a build that succeeded. dbt and the command line both print these.

with files as (
    select * from {{ ref('stg_files') }}
),

lists as (
    select * from {{ ref('lists') }}
),

overrides as (
    select * from {{ ref('overrides') }}
),

rejected_rows as (
    select * from {{ ref('rejected_rows') }}
),

settings as (
    select * from {{ ref('settings') }}
)

select concat(file, ' was passed over: it does not read as ', input, '.') as notice
from files
where layout = 'passed over'

union all

select concat(file, ': ', count(*), ' of its rows could not be used. See the table rejected_rows.') as notice
from rejected_rows
group by file

union all

select
    concat('The list ', list_name, ' matches no query', case
        when contained_only_count > 0 then ' exactly, so it has no diff_ratio.'
        else ', so its weights come from its words alone.'
    end) as notice
from lists
where scored_count + few_clicks_count = 0

union all

select
    concat(
        'No phrase of the list ', lists.list_name, ' has ', settings.min_clicks,
        ' clicks, so it has no diff_ratio. Set min_clicks lower to get one.'
    ) as notice
from lists
cross join settings
where lists.scored_count = 0 and lists.few_clicks_count > 0

union all

select
    concat(
        'The clicked sites carry ', case when has_signal then 'little' else 'no' end,
        ' signal for the list ', list_name,
        case when has_signal then '' else ', so its weights come from its words alone' end,
        '. If the log is of one site, give a catalog that puts each URL or item in a category.'
    ) as notice
from lists
where not {{ clicklex.stands_out('mean_lift') }}

union all

select distinct concat('The overrides name a list that does not exist: ', list_name, '.') as notice
from overrides
where not has_list
