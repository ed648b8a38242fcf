with files as (
    select * from {{ ref('stg_files') }}
),

input_rows as (
    select file_id, rejection, skip_reason, row_count, clicks from {{ ref('log_row_counts') }}
    union all
    select file_id, rejection, skip_reason, 1 as row_count, null as clicks from {{ ref('stg_list_rows') }}
    union all
    select file_id, null as rejection, skip_reason, row_count, null as clicks from {{ source('raw', 'list_skips') }}
    union all
    select file_id, null as rejection, skip_reason, row_count, null as clicks
    from {{ source('raw', 'utterance_skips') }}
    -- A bad row in these inputs stops the build, so all their rows count.
    {% for model in ['stg_utterances', 'stg_catalog', 'stg_overrides', 'stg_pairs'] %}
        union all
        select file_id, null as rejection, null as skip_reason, 1 as row_count, null as clicks
        from {{ ref(model) }}
    {% endfor %}
),

counted as (
    select
        file_id,
        rejection,
        skip_reason,
        sum(row_count) as row_count,
        sum(case when rejection is null and skip_reason is null then clicks end) as clicks
    from input_rows
    group by all
)

select
    files.input,
    files.file,
    case
        when counted.rejection is not null then 'rejected'
        when counted.skip_reason is not null then 'skipped'
        else 'counted'
    end as outcome,
    coalesce(counted.rejection, counted.skip_reason) as reason,
    cast(counted.row_count as bigint) as row_count,
    cast(counted.clicks as bigint) as clicks
from counted
inner join files on counted.file_id = files.file_id
