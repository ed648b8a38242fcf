-- depends_on: {{ ref('stg_files') }}

select
    file_id,
    line,
    url,
    nullif(lower(category), '') as category
from {{ source('inputs', 'catalog_rows') }}
