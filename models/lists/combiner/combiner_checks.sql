{{ config(materialized='view') }}

-- Whether a combiner is worth training again. New clicks alone do not call for that, since each build applies it.

with slots as (
    select * from {{ source('learned', 'combiner_slots') }}
),

combiners as (
    select * from {{ source('learned', 'combiners') }}
),

labels as (
    select * from {{ source('learned', 'combiner_labels') }}
),

combined_scores as (
    select * from {{ ref('combined_scores') }}
),

utterance_matches as (
    select * from {{ ref('utterance_matches') }}
),

phrase_weights as (
    select * from {{ ref('phrase_weights') }}
),

combined_lists as (
    select
        list_name,
        count(case when source = 'weight' and normalized != '' then 1 end) as unscored_count
    from phrase_weights
    where list_name in (select slots.list_name from slots)
    group by list_name
),

current_names as (
    select
        utterance_matches.list_name,
        utterance_matches.normalized,
        count(*) as names
    from utterance_matches
    inner join slots on utterance_matches.list_name = slots.list_name and utterance_matches.slot = slots.slot
    group by utterance_matches.list_name, utterance_matches.normalized
),

relabelling as (
    select
        coalesce(current_names.list_name, labels.list_name) as list_name,
        sum(abs(coalesce(current_names.names, 0) - coalesce(labels.names, 0))) / sum(labels.names) as label_change
    from current_names
    full join labels on current_names.list_name = labels.list_name and current_names.normalized = labels.normalized
    group by coalesce(current_names.list_name, labels.list_name)
),

drift as (
    select
        labels.list_name,
        avg(abs(combined_scores.estimate - labels.estimate)) as estimate_change
    from labels
    inner join combiners on labels.list_name = combiners.list_name
    inner join combined_scores
        on
            labels.list_name = combined_scores.list_name
            and labels.normalized = combined_scores.normalized
            and combiners.combiner_id = combined_scores.combiner_id
    group by labels.list_name
),

checked as (
    select
        combined_lists.list_name,
        combined_lists.unscored_count,
        relabelling.label_change,
        drift.estimate_change,
        case
            -- With no labelled name left, there is nothing to train from.
            when combined_lists.list_name not in (select current_names.list_name from current_names) then null
            when combined_lists.unscored_count > 0
                then 'an older clicklex trained it, and it has no score for the new phrases'
            when relabelling.label_change >= 0.2 then 'a fifth or more of its labelled names have changed'
            when drift.estimate_change >= 0.1 then 'the scores that it learned from have moved far since'
        end as reason
    from combined_lists
    left join relabelling on combined_lists.list_name = relabelling.list_name
    left join drift on combined_lists.list_name = drift.list_name
)

select
    list_name,
    unscored_count,
    label_change,
    estimate_change,
    'The combiner of ' || list_name || ' is worth training again: ' || reason || '.' as advice
from checked
