with utterances as (
    select * from {{ ref('utterances') }}
),

utterance_slots as (
    select * from {{ ref('utterance_slots') }}
),

phrase_forms as (
    select * from {{ ref('phrase_forms') }}
),

texts as (
    select distinct normalized from utterances
),

occurrences as (
    {{ clicklex.find_phrases('phrase_forms', 'form', 'texts', 'normalized') }}
)

select
    utterances.utterance_id,
    phrase_forms.list_name,
    phrase_forms.normalized,
    occurrences.first_word,
    occurrences.word_count,
    utterance_slots.slot
from occurrences
inner join utterances on occurrences.text = utterances.normalized
inner join phrase_forms on occurrences.phrase = phrase_forms.form
left join utterance_slots
    on
        utterances.utterance_id = utterance_slots.utterance_id
        and occurrences.first_word = utterance_slots.first_word
        and occurrences.word_count = utterance_slots.word_count
