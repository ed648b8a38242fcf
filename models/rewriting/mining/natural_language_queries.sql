-- The stock phrases always count, so that labelling a few utterances never reduces the pairs.

with queries as (
    select * from {{ ref('queries') }}
),

markers as (
    select phrase, true as may_be_anywhere from {{ ref('salient_phrases') }}
    union all
    select phrase, kind = 'salient' as may_be_anywhere from {{ ref('stock_phrases') }}
    where kind in ('salient', 'opening', 'question')
),

found as (
    {{ clicklex.find_phrases('markers', 'phrase', 'queries', 'query', carry=['is_shareable']) }}
)

select distinct found.text as query, found.is_shareable
from found
inner join markers on found.phrase = markers.phrase
where (markers.may_be_anywhere or found.first_word = 1) and {{ clicklex.spaced('found.text') }} like '% % %'
