-- A list's distribution holds the clicks of its scored phrases, once for each normalised phrase.

with scored_phrases as (
    select distinct list_name, normalized, clicks from {{ ref('phrase_scores') }}
    where status = 'scored'
),

ledger as (
    select list_name, clicks from scored_phrases
    union all
    select list_name, -clicks as clicks from {{ ref('site_distributions') }}
)

select
    list_name,
    sum(clicks) as missing_clicks
from ledger
group by list_name
having sum(clicks) != 0
