-- The words leave exactly one share for the unseen. And distinct phrases are distinct outcomes of
-- the model, so their probabilities cannot add up to more than 1. Phrases with a word that no query
-- has are left out of that sum, since they all draw on that one share.

with query_words as (
    select * from {{ ref('query_words') }}
),

phrase_baselines as (
    select * from {{ ref('phrase_baselines') }}
),

phrase_words as (
    select normalized, lm_log_prob, {{ clicklex.explode(clicklex.split('normalized')) }} as word from phrase_baselines
),

phrases_of_seen_words as (
    select phrase_words.normalized, phrase_words.lm_log_prob
    from phrase_words
    left join query_words on phrase_words.word = query_words.word
    group by phrase_words.normalized, phrase_words.lm_log_prob
    having count(query_words.word) = count(*)
),

totals as (
    select 'words' as outcomes, sum(probability) + 1 / (sum(occurrences + 1) + 1) as total from query_words
    union all
    select 'phrases' as outcomes, sum(exp(lm_log_prob)) as total from phrases_of_seen_words
)

select * from totals
where total > 1 + 1e-9 or (outcomes = 'words' and total < 1 - 1e-9)
