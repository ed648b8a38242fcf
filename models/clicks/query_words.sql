-- The unigram level of the query language model, and what Witten-Bell smoothing needs of each word.

with query_bigrams as (
    select * from {{ ref('query_bigrams') }}
),

-- Every word is followed by something, and there is one <s> for each </s>. So one pass over
-- the bigrams' first words counts both, and the row of </s> serves for <s> too.
words as (
    select
        case when previous_word = '<s>' then '</s>' else previous_word end as word,
        cast(sum(occurrences) as bigint) as occurrences,
        count(*) as distinct_followers
    from query_bigrams
    group by previous_word
)

select
    word,
    occurrences,
    distinct_followers,
    -- Add-one smoothing, with one share set aside for all unseen words.
    (occurrences + 1) / (sum(occurrences + 1) over () + 1) as probability
from words
