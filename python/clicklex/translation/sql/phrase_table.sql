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

ranked as (
    select
        *,
        row_number() over (order by source_key, target_key) as pair_id,
        row_number() over (partition by source_key order by occurrences desc, target_key asc) as rank
    from commonest
),

kept as (
    select * from ranked
    where rank <= $most_translations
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

source_places as (
    select pair_id, source_span // 8 + unnest(range(source_span % 8)) as place from kept
),

target_places as (
    select pair_id, target_span // 8 + unnest(range(target_span % 8)) as place from kept
),

source_words as (
    select
        source_places.pair_id,
        source_places.place,
        links.source_word as word,
        avg(word_translations.source_given_target) as probability,
        -- Copied, rewritten or dropped.
        case
            when bool_or(links.source_word = links.target_word) then 'c'
            when max(links.target_word) >= 0 then 'r'
            else 'd'
        end as fate
    from source_places
    inner join links on source_places.place = links.source_position
    inner join word_translations
        on links.source_word = word_translations.source_word and links.target_word = word_translations.target_word
    group by all
),

target_words as (
    select
        target_places.pair_id,
        target_places.place,
        links.target_word as word,
        avg(word_translations.target_given_source) as probability
    from target_places
    inner join links on target_places.place = links.target_position
    inner join word_translations
        on links.source_word = word_translations.source_word and links.target_word = word_translations.target_word
    group by all
),

source_phrases as (
    select
        source_words.pair_id,
        string_agg(vocabulary.spelling, ' ' order by source_words.place) as phrase,
        string_agg(source_words.fate, '' order by source_words.place) as fates,
        product(source_words.probability) as lexical_weight
    from source_words
    inner join vocabulary on source_words.word = vocabulary.word
    group by all
),

target_phrases as (
    select
        target_words.pair_id,
        string_agg(vocabulary.spelling, ' ' order by target_words.place) as phrase,
        product(target_words.probability) as lexical_weight
    from target_words
    inner join vocabulary on target_words.word = vocabulary.word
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
inner join source_totals on kept.source_key = source_totals.source_key
inner join target_totals on kept.target_key = target_totals.target_key
inner join source_phrases on kept.pair_id = source_phrases.pair_id
inner join target_phrases on kept.pair_id = target_phrases.pair_id
order by utterance_phrase, query_phrase
