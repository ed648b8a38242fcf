-- depends_on: {{ ref('stg_files') }}, {{ ref('spoken_spellings') }}

select
    meaning,
    spelling,
    kind
from {{ clicklex.seed_rows('spoken_spellings') }}
