-- depends_on: {{ ref('stg_files') }}, {{ ref('public_suffixes') }}

select
    suffix,
    rule
from {{ clicklex.seed_rows('public_suffixes') }}
