select file_id, input, file, layout, columns, version, guessed_encoding, note, is_missing
from {{ source('raw', 'files') }}

union all

select
    0 as file_id,
    'clicks' as input,
    file,
    case when has_counts then 'counted clicks' else 'single clicks' end as layout,
    case when has_counts then 'query, url, clicks' else 'query, url' end as columns,
    null as version,
    null as guessed_encoding,
    null as note,
    false as is_missing
from (select file, has_counts from {{ ref('stg_click_table') }} limit 1) as any_row  -- noqa: AM09
