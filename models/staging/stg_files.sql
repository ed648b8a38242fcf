-- depends_on: {{ ref('stg_click_rows') }}

-- This waits for the logs to be read in full, and every other staging model waits for this. So a
-- damaged log stops the build before any table is replaced.

select
    file_id,
    input,
    file,
    layout,
    columns,
    version,
    guessed_encoding
from {{ source('inputs', 'files') }}
