-- One row per phrase pair that is kept, with Koehn, Och and Marcu's four scores (2003).
--
-- occurrences  one row each time a phrase pair is extracted: a hash of each side, and where it
--              stands in the corpus, as 8 times its first position plus its length
-- links        one row per link between two words, and one for each word with none (-1)
-- vocabulary   each word's spelling

with pair_counts as (
    select
        source_key,
        target_key,
        count(*) as occurrences,
        -- The first occurrence stands for all, in its spelling and in its links.
        min(source_span) as source_span,
        min(target_span) as target_span
    from occurrences
    group by source_key, target_key
),

commonest as (
    select * from pair_counts
    order by occurrences desc, source_span % 8 asc, source_key asc, target_key asc
    limit $most_phrase_pairs
),

source_totals as (
    select source_key, sum(occurrences) as occurrences from pair_counts
    where source_key in (select commonest.source_key from commonest)
    group by source_key
),

target_totals as (
    select target_key, sum(occurrences) as occurrences from pair_counts
    where target_key in (select commonest.target_key from commonest)
    group by target_key
),

kept as (
    select * from commonest
    qualify
        row_number() over (partition by source_key order by occurrences desc, target_key asc) <= $most_translations
),

word_translations as (
    select
        source_word,
        target_word,
        count(*) / sum(count(*)) over (partition by source_word) as target_given_source,
        count(*) / sum(count(*)) over (partition by target_word) as source_given_target
    from links
    group by source_word, target_word
),

source_positions as (
    select
        source_key,
        target_key,
        source_span // 8 + unnest(range(source_span % 8)) as source_position
    from kept
),

target_positions as (
    select
        source_key,
        target_key,
        target_span // 8 + unnest(range(target_span % 8)) as target_position
    from kept
),

source_words as (
    select
        source_key,
        target_key,
        source_position,
        source_word,
        avg(source_given_target) as probability,
        case
            when bool_or(source_word = target_word) then 'c'
            when max(target_word) >= 0 then 'r'
            else 'd'
        end as fate
    from source_positions
    inner join links using (source_position)
    inner join word_translations using (source_word, target_word)
    group by all
),

target_words as (
    select
        source_key,
        target_key,
        target_position,
        target_word,
        avg(target_given_source) as probability
    from target_positions
    inner join links using (target_position)
    inner join word_translations using (source_word, target_word)
    group by all
),

source_phrases as (
    select
        source_key,
        target_key,
        string_agg(spelling, ' ' order by source_position) as phrase,
        string_agg(fate, '' order by source_position) as fates,
        product(probability) as lexical_weight
    from source_words
    inner join vocabulary on source_word = word
    group by all
),

target_phrases as (
    select
        source_key,
        target_key,
        string_agg(spelling, ' ' order by target_position) as phrase,
        product(probability) as lexical_weight
    from target_words
    inner join vocabulary on target_word = word
    group by all
)

-- Single precision hides the last bits, in which parallel sums differ from run to run.
select
    source_phrases.phrase as utterance_phrase,
    target_phrases.phrase as query_phrase,
    source_phrases.fates,
    kept.occurrences,
    cast(kept.occurrences / source_totals.occurrences as float) as query_given_utterance,
    cast(kept.occurrences / target_totals.occurrences as float) as utterance_given_query,
    cast(target_phrases.lexical_weight as float) as lexical_query_given_utterance,
    cast(source_phrases.lexical_weight as float) as lexical_utterance_given_query
from kept
inner join source_totals using (source_key)
inner join target_totals using (target_key)
inner join source_phrases using (source_key, target_key)
inner join target_phrases using (source_key, target_key)
order by utterance_phrase, query_phrase
