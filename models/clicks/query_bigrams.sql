-- Each distinct query counts once, so that a few much-repeated ones are not the whole language.

with bigrams as (
    {{ clicklex.bigrams(ref('queries'), 'query') }}
)

select
    previous_word,
    word,
    count(*) as occurrences
from bigrams
group by previous_word, word
