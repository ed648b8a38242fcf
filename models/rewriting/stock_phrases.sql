-- depends_on: {{ ref('stg_files') }}, {{ ref('english_stock_phrases') }}

select
    phrase,
    kind
from {{ clicklex.seed_rows('english_stock_phrases') }}
