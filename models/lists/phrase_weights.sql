{{ config(materialized='view') }}

-- The one place that decides which weight is used. A view, so that it shows a combiner's scores as
-- soon as they are written.

with phrase_scores as (
    select * from {{ ref('phrase_scores') }}
),

overrides as (
    select * from {{ ref('overrides') }}
    where has_list
),

phrase_popularities as (
    select * from {{ ref('phrase_popularities') }}
),

list_cuts as (
    select * from {{ ref('list_cuts') }}
),

combiners as (
    select * from {{ source('learned', 'combiners') }}
),

combined_scores as (
    select * from {{ ref('combined_scores') }}
),

trained_scores as (
    select * from {{ source('learned', 'combiner_scores') }}
),

applied_scores as (
    select combined_scores.list_name, combined_scores.normalized, combined_scores.score
    from combined_scores
    inner join combiners
        on combined_scores.list_name = combiners.list_name and combined_scores.combiner_id = combiners.combiner_id
),

-- The scores from training stand until a build has applied that combiner.
combiner_scores as (
    select list_name, normalized, score from applied_scores
    union all
    select list_name, normalized, score from trained_scores
    where list_name not in (select applied_scores.list_name from applied_scores)
),

weights as (
    select
        coalesce(phrase_scores.list_name, overrides.list_name) as list_name,
        coalesce(phrase_scores.phrase, overrides.phrase) as phrase,
        coalesce(phrase_scores.normalized, overrides.normalized) as normalized,
        coalesce(overrides.weight, combiner_scores.score, phrase_scores.weight) as weight,
        case
            when overrides.weight is not null then 'override'
            when combiner_scores.score is not null then 'combiner'
            else 'weight'
        end as source,
        coalesce(combiner_scores.score, phrase_scores.weight) as weight_without_override
    from phrase_scores
    left join combiner_scores
        on phrase_scores.list_name = combiner_scores.list_name and phrase_scores.normalized = combiner_scores.normalized
    full join overrides
        on phrase_scores.list_name = overrides.list_name and phrase_scores.normalized = overrides.normalized
    -- An override of 0 on an unlisted phrase rejects a suggestion, and adds no row.
    where phrase_scores.phrase is not null or overrides.weight > 0
)

select
    weights.list_name,
    weights.phrase,
    weights.normalized,
    weights.weight,
    weights.source,
    phrase_popularities.id,
    coalesce(phrase_popularities.popularity, 0) as popularity,
    weights.weight >= list_cuts.cut as is_kept,
    weights.weight_without_override
from weights
inner join list_cuts on weights.list_name = list_cuts.list_name
left join phrase_popularities
    on weights.list_name = phrase_popularities.list_name and weights.phrase = phrase_popularities.phrase
