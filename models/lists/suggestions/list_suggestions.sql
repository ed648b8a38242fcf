with suggestion_priors as (
    select * from {{ ref('suggestion_priors') }}
),

clue_sums as (
    select list_name, phrase, sum(log_odds_term) as log_odds from {{ ref('suggestion_clues') }}
    group by list_name, phrase
),

trends as (
    select * from {{ ref('name_trends') }}
    where is_suggestion
),

overrides as (
    select * from {{ ref('overrides') }}
),

scored as (
    select
        priors.*,
        coalesce(trends.growth, 1) as growth,
        priors.start_log_odds + priors.word_log_odds + coalesce(clue_sums.log_odds, 0) as log_odds
    from suggestion_priors as priors
    left join clue_sums on priors.list_name = clue_sums.list_name and priors.phrase = clue_sums.phrase
    left join trends on priors.list_name = trends.list_name and priors.phrase = trends.phrase
    left join overrides on priors.list_name = overrides.list_name and priors.phrase = overrides.normalized
    where overrides.normalized is null
)

select
    list_name,
    phrase,
    clicks,
    {{ clicklex.probability('log_odds') }} as weight,
    case
        when exact_votes > 0 then 'query'
        when containing_votes > 0 then 'longer queries'
        else 'catalog'
    end as found_in,
    title,
    {{ clicklex.probability('log_odds') }} * (1 + (growth - 1) / (growth + 1) / 4) as priority
from scored
where log_odds >= 0
