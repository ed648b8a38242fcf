-- depends_on: {{ ref('stg_files') }}

select
    file_id,
    line,
    list_name,
    phrase,
    {{ clicklex.normalize('phrase') }} as normalized,
    weight
from {{ source('inputs', 'override_rows') }}
