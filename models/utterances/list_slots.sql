-- Which slots hold a list's names. Distinct phrases are counted, not uses: "comedy" is a film, and
-- its thousand uses as a genre must not make the films a list of genres.

{% set fewest_shared = 3 %}
{% set least_overlap = 0.15 %}
{% set least_share_of_slot = 0.5 %}
{% set least_share_of_best = 0.5 %}

with tagged_utterances as (
    select * from {{ ref('utterances') }}
    where is_tagged
),

utterance_matches as (
    select * from {{ ref('utterance_matches') }}
),

utterance_slots as (
    select * from {{ ref('utterance_slots') }}
),

matches as (
    select utterance_matches.* from utterance_matches
    inner join tagged_utterances on utterance_matches.utterance_id = tagged_utterances.utterance_id
),

slots as (
    select slot, count(distinct normalized) as value_count, count(*) as name_count from utterance_slots
    group by slot
),

lists as (
    select list_name, count(distinct normalized) as phrase_count from matches
    group by list_name
),

shared as (
    select list_name, slot, count(distinct normalized) as shared_count, count(*) as listed_count from matches
    where slot is not null
    group by list_name, slot
),

compared as (
    select
        shared.list_name,
        shared.slot,
        shared.shared_count,
        slots.value_count,
        slots.name_count,
        shared.listed_count / slots.name_count as coverage,
        2 * shared.shared_count / (slots.value_count + lists.phrase_count) as overlap
    from shared
    inner join slots on shared.slot = slots.slot
    inner join lists on shared.list_name = lists.list_name
)

select
    *,
    lower(slot) = lower(list_name) or (
        shared_count >= {{ fewest_shared }}
        and (overlap >= {{ least_overlap }} or shared_count >= {{ least_share_of_slot }} * value_count)
        and overlap >= {{ least_share_of_best }} * max(overlap) over (partition by list_name)
    ) as is_chosen
from compared
