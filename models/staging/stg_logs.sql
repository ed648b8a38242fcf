with files as (
    select * from {{ ref('stg_files') }}
),

click_rows as (
    select * from {{ ref('stg_click_rows') }}
),

first_ranks as (
    select
        file_id,
        -- Some tools number results from 0.
        least(min(rank), 1) as first_rank
    from click_rows
    where rejection is null and rank >= 0
    group by file_id
)

select
    files.file_id,
    files.layout in ('orcas', 'result pages') as is_anonymized,
    first_ranks.first_rank
from files
left join first_ranks on files.file_id = first_ranks.file_id
where files.input = 'clicks' and files.layout != 'passed over'
