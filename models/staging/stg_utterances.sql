-- depends_on: {{ ref('stg_files') }}

select
    utterance_id,
    file_id,
    line,
    text,
    domain,
    style
from {{ source('inputs', 'utterance_rows') }}
