-- An interpolated Kneser-Ney trigram model. One row per n-gram that is kept, or that is a context:
--
--     P(word | context) = share(context, word) + backoff(context) * P(word | shorter context)
--
-- A backoff is whatever its context's shares leave, so the model sums to one however it is pruned.
--
-- trigrams  one row per word of each query, and one for its end. Words are numbers from 1, and
--           in the result 0 fills the places that a shorter n-gram does not use.

with trigram_counts as (
    select first, second, third, count(*) as occurrences from trigrams
    group by all
),

-- Shorter n-grams count the different words that they follow.
bigram_counts as (
    select 0 as first, second, third, count(*) as occurrences from trigram_counts
    group by all
),

unigram_counts as (
    select 0 as first, 0 as second, third, count(*) as occurrences from bigram_counts
    group by all
),

ngram_counts as (
    select * from trigram_counts
    union all
    select * from bigram_counts
    union all
    select * from unigram_counts
),

context_counts as (
    select first, second, sum(occurrences) as occurrences from ngram_counts
    group by all
),

kept as (
    select * from ngram_counts
    order by second = 0 desc, occurrences desc, first asc, second asc, third asc
    limit $most_ngrams
),

discounted as (
    select
        kept.first,
        kept.second,
        kept.third,
        kept.occurrences - $discount as occurrences,
        context_counts.occurrences as context_occurrences
    from kept
    inner join context_counts on kept.first = context_counts.first and kept.second = context_counts.second
),

backoffs as (
    select first, second, 1 - sum(occurrences) / any_value(context_occurrences) as backoff
    from discounted
    group by all
),

entries as (
    select first, second, third, occurrences / context_occurrences as share from discounted
    union all by name
    select 0 as first, backoffs.first as second, backoffs.second as third, backoffs.backoff from backoffs
)

select
    first,
    second,
    third,
    cast(coalesce(max(share), 0) as float) as share,
    cast(coalesce(max(backoff), 1) as float) as backoff
from entries
group by all
order by all
