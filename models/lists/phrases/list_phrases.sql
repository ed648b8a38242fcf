select
    list_name,
    phrase,
    {{ clicklex.normalize('phrase') }} as normalized
from {{ ref('stg_list_rows') }}
where rejection is null and skip_reason is null
