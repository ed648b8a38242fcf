-- A slot's word positions pick its own words out of the utterance, or no match could ever meet it.

select utterance_slots.*
from {{ ref('utterance_slots') }} as utterance_slots
inner join {{ ref('utterances') }} as utterances on utterance_slots.utterance_id = utterances.utterance_id
where
    utterance_slots.word_count > 0
    and utterance_slots.normalized is distinct from {{ clicklex.join_slice(
        clicklex.split('utterances.normalized'), 'utterance_slots.first_word', 'utterance_slots.word_count'
    ) }}
