{{ config(materialized='view') }}

-- A name that is often unlabelled and seldom labelled is an everyday word, and no mistake. The weight is the one from
-- before any combiner, since that has learned from these same labels.

{% set always_few = 2 %}

with matches as (
    select
        found.utterance_id,
        found.list_name,
        found.normalized,
        found.first_word,
        utterances.text,
        utterances.file,
        utterances.line,
        count(found.slot) > 0 as is_labelled,
        count(slots.slot) = 0 as is_unlabelled
    from {{ ref('utterance_matches') }} as found
    inner join {{ ref('utterances') }} as utterances
        on found.utterance_id = utterances.utterance_id and utterances.is_tagged
    left join {{ ref('utterance_slots') }} as slots
        on
            found.utterance_id = slots.utterance_id
            and found.first_word + found.word_count > slots.first_word
            and found.first_word < slots.first_word + slots.word_count
    group by
        found.utterance_id, found.list_name, found.normalized, found.first_word,
        utterances.text, utterances.file, utterances.line
),

counted as (
    select
        *,
        count(case when is_labelled then 1 end) over (partition by list_name, normalized) as labelled_count,
        count(case when is_unlabelled then 1 end) over (partition by list_name, normalized) as unlabelled_count
    from matches
),

entries as (
    select scores.list_name, scores.normalized, min(scores.phrase) as phrase, max(scores.weight) as weight
    from {{ ref('phrase_scores') }} as scores
    inner join {{ ref('phrase_weights') }} as weights
        on scores.list_name = weights.list_name and scores.normalized = weights.normalized and weights.weight > 0
    group by scores.list_name, scores.normalized
)

select
    counted.list_name,
    entries.phrase,
    counted.text,
    counted.file,
    counted.line,
    row_number() over (
        order by
            counted.labelled_count desc,
            round(entries.weight, 6) desc,
            counted.utterance_id asc,
            counted.first_word asc,
            counted.list_name asc,
            entries.phrase asc
    ) as rank
from counted
inner join entries on counted.list_name = entries.list_name and counted.normalized = entries.normalized
where
    counted.is_unlabelled
    and (entries.weight >= 0.5 or counted.labelled_count > 0)
    and counted.unlabelled_count <= greatest(counted.labelled_count, {{ always_few }})
