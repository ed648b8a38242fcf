-- The paper's three baselines. The language model is a bigram model with Witten-Bell smoothing:
--   p(word | previous) = (c(previous word) + f p(word)) / (c(previous) + f),
-- where f is the number of distinct words that follow `previous`.

with phrases as (
    select distinct normalized from {{ ref('list_phrases') }}
),

query_bigrams as (
    select * from {{ ref('query_bigrams') }}
),

query_words as (
    select * from {{ ref('query_words') }}
),

phrase_bigrams as (
    {{ clicklex.bigrams('phrases', 'normalized') }}
),

unseen_word as (
    select 1 / (coalesce(sum(occurrences + 1), 0) + 1) as probability from query_words
),

counts as (
    select
        phrase_bigrams.normalized,
        coalesce(query_bigrams.occurrences, 0) as bigram_count,
        coalesce(histories.occurrences, 0) as history_count,
        coalesce(histories.distinct_followers, 1) as followers,
        coalesce(words.probability, unseen_word.probability) as word_probability
    from phrase_bigrams
    cross join unseen_word
    left join query_bigrams
        on phrase_bigrams.previous_word = query_bigrams.previous_word and phrase_bigrams.word = query_bigrams.word
    left join query_words as histories on replace(phrase_bigrams.previous_word, '<s>', '</s>') = histories.word
    left join query_words as words on phrase_bigrams.word = words.word
)

select
    normalized,
    {{ clicklex.word_count('normalized') }} as word_count,
    length(normalized) as char_count,
    sum(ln((bigram_count + followers * word_probability) / (history_count + followers))) as lm_log_prob
from counts
group by normalized
