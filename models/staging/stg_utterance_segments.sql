-- depends_on: {{ ref('stg_files') }}

select
    utterance_id,
    start,
    text,
    {{ clicklex.normalize('text') }} as normalized,
    slot
from {{ source('inputs', 'utterance_segments') }}
