-- Step 6. The log-odds of membership: the prior's where there are no votes, and more and more the
-- clicks' as votes come in.

with phrase_specificities as (
    select * from {{ ref('phrase_specificities') }}
),

phrase_affinities as (
    select * from {{ ref('phrase_affinities') }}
),

list_bars as (
    select * from {{ ref('list_bars') }}
    where has_signal
),

parts as (
    select
        phrase_specificities.*,
        phrase_specificities.specificity * coalesce(list_bars.purity, 1) as prior_probability,
        coalesce(phrase_affinities.votes, 0) as votes,
        phrase_affinities.affinity,
        list_bars.bar
    from phrase_specificities
    left join list_bars on phrase_specificities.list_name = list_bars.list_name
    left join phrase_affinities
        on
            phrase_specificities.list_name = phrase_affinities.list_name
            and phrase_specificities.normalized = phrase_affinities.normalized
),

trusted as (
    select *, case when bar is null then 0 else {{ clicklex.trust('votes') }} end as trust from parts
)

select
    list_name,
    normalized,
    specificity,
    votes,
    affinity,
    bar,
    trust,
    (1 - trust) * ln(prior_probability / (1 - prior_probability)) as prior_log_odds,
    coalesce(trust * {{ clicklex.click_log_odds('affinity', 'bar') }}, 0) as click_log_odds
from trusted
