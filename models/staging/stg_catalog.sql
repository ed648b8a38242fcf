-- depends_on: {{ ref('stg_files') }}

select
    file_id,
    line,
    url,
    nullif({{ clicklex.lower('category') }}, '') as category
from {{ source('inputs', 'catalog_rows') }}
