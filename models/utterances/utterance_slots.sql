with segments as (
    select
        *,
        {{ clicklex.word_count('normalized') }} as word_count
    from {{ ref('stg_utterance_segments') }}
),

placed as (
    select
        *,
        sum(word_count) over (partition by utterance_id order by start) - word_count + 1 as first_word
    from segments
)

select
    utterance_id,
    slot,
    start as start_offset,
    start + length(text) as end_offset,
    normalized,
    cast(first_word as bigint) as first_word,
    word_count
from placed
where slot is not null
