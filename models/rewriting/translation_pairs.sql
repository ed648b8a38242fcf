-- A given pair replaces the mined one for its utterance.

with given as (
    select distinct
        utterance,
        query,
        case when is_for_tuning then 'tuning' else 'given' end as origin
    from {{ ref('stg_pairs') }}
    where utterance != '' and query != ''
),

mined as (
    select * from {{ ref('query_pairs') }}
    where is_shareable
)

select utterance, query, origin from given

union all

select nl_query as utterance, keyword_query as query, 'mined' as origin
from mined
where nl_query not in (select given.utterance from given)
