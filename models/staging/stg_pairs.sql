with pair_rows as (
    select * from {{ source('inputs', 'pair_rows') }}
),

files as (
    select * from {{ ref('stg_files') }}
)

select
    pair_rows.file_id,
    pair_rows.line,
    {{ clicklex.normalize('pair_rows.utterance') }} as utterance,
    {{ clicklex.normalize('pair_rows.query') }} as query,
    files.input = 'tuning_pairs' as is_for_tuning
from pair_rows
inner join files on pair_rows.file_id = files.file_id
