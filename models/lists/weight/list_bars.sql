-- Step 5. The bar is the affinity that gives even odds: a little over the geometric midpoint of
-- chance (1) and the list's mean. Purity is the share of the list's phrases that clear it.

{% set assumed_members = 30 %}

with phrase_affinities as (
    select * from {{ ref('phrase_affinities') }}
),

phrase_specificities as (
    select * from {{ ref('phrase_specificities') }}
),

means as (
    select
        list_name,
        1.2 * sqrt(sum(votes * affinity) / sum(votes)) as bar,
        sum(votes * lift) / sum(votes) as mean_lift,
        sum(votes * power(ln(affinity), 2)) / sum(votes)
        - power(sum(votes * ln(affinity)) / sum(votes), 2) as log_affinity_variance
    from phrase_affinities
    group by list_name
),

-- Common words are searched most and are members least, so specific phrases count for more.
witnesses as (
    select
        means.*,
        phrase_affinities.exact_votes * phrase_specificities.specificity as say,
        {{ clicklex.probability(clicklex.click_log_odds('phrase_affinities.affinity', 'means.bar')) }} as membership
    from phrase_affinities
    inner join means on phrase_affinities.list_name = means.list_name
    inner join phrase_specificities
        on
            phrase_affinities.list_name = phrase_specificities.list_name
            and phrase_affinities.normalized = phrase_specificities.normalized
)

select
    list_name,
    bar,
    mean_lift,
    -- Where every click lands on the same site, no site stands out and all phrases look alike.
    {{ clicklex.stands_out('mean_lift') }} or log_affinity_variance >= 0.01 as has_signal,
    (sum(say * membership) + {{ assumed_members }}) / (sum(say) + {{ assumed_members }}) as purity
from witnesses
group by list_name, bar, mean_lift, log_affinity_variance
