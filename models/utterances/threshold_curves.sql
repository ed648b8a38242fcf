{{ config(post_hook='{{ clicklex.create_lookup_curves_function() }}') }}

-- The paper's Figures 1 and 2. The counting is in a macro, because the combiner's held-out scores
-- and a user's test file need it too.

with tagged_utterances as (
    select * from {{ ref('utterances') }}
    where is_tagged
),

utterance_matches as (
    select * from {{ ref('utterance_matches') }}
),

labelled_slots as (
    select * from {{ ref('utterance_slots') }}
),

chosen_slots as (
    select * from {{ ref('list_slots') }}
    where is_chosen
),

phrase_scores as (
    select * from {{ ref('phrase_scores') }}
),

-- A file that marks no slots may hide names, so its matches are neither right nor wrong.
tagged_matches as (
    select utterance_matches.* from utterance_matches
    inner join tagged_utterances on utterance_matches.utterance_id = tagged_utterances.utterance_id
),

curves as (
    {{ clicklex.lookup_curves('tagged_matches', 'labelled_slots', 'chosen_slots', 'phrase_scores') }}
)

select * from curves
