-- Steps 2 and 3: each phrase's votes, and how much they count toward what the list is like. A first
-- pass over sites gives little influence to an everyday word, and to a phrase that is unlike the others.

{% set full_coverage = 0.5 %}

with phrase_clicks as (
    select * from {{ ref('phrase_clicks') }}
),

phrase_specificities as (
    select * from {{ ref('phrase_specificities') }}
),

phrase_site_clicks as (
    select * from {{ ref('phrase_site_clicks') }}
),

site_votes as (
    select * from {{ ref('site_votes') }}
),

covered as (
    select
        phrase_specificities.*,
        phrase_clicks.exact_votes,
        phrase_clicks.containing_votes,
        least(1, avg(
            cast(sign(phrase_clicks.clicks + phrase_clicks.containing_clicks) as double)
        ) over (partition by phrase_clicks.list_name) / {{ full_coverage }}) as coverage
    from phrase_specificities
    inner join phrase_clicks
        on
            phrase_specificities.list_name = phrase_clicks.list_name
            and phrase_specificities.normalized = phrase_clicks.normalized
),

-- Longer queries count for little with a common word: "hotel transylvania" says little of "hotel".
-- They also count for little if the log has few of the list's entries, since most matches are then chance.
scaled as (
    select
        *,
        coverage * {{ clicklex.containing_scale('specificity', 'containing_votes') }} as containing_scale
    from covered
    where exact_votes + containing_votes > 0
),

voters as (
    select
        scaled.*,
        scaled.exact_votes + scaled.containing_scale * scaled.containing_votes as votes,
        {{ clicklex.probability(clicklex.log_odds('scaled.specificity') ~ ' + coalesce(agreements.log_odds, 0)') }}
            as belief
    from scaled
    left join {{ ref('phrase_agreements') }} as agreements
        on scaled.list_name = agreements.list_name and scaled.normalized = agreements.normalized
),

phrase_sites as (
    select
        voters.list_name,
        voters.normalized,
        voters.belief,
        voters.belief * voters.votes as phrase_votes,
        phrase_site_clicks.site,
        phrase_site_clicks.exact_votes + phrase_site_clicks.containing_votes as logged_votes,
        voters.belief
        * (phrase_site_clicks.exact_votes + voters.containing_scale * phrase_site_clicks.containing_votes) as votes
    from voters
    inner join phrase_site_clicks
        on voters.list_name = phrase_site_clicks.list_name and voters.normalized = phrase_site_clicks.normalized
),

list_sites as (
    select
        list_name,
        site,
        sum(votes) as votes,
        sum(sum(votes)) over (partition by list_name) as list_votes
    from phrase_sites
    group by list_name, site
),

{% set observed = 'greatest(list_sites.votes - phrase_sites.votes, 0)' %}

totals as (
    select
        phrase_sites.list_name,
        phrase_sites.normalized,
        sum(phrase_sites.votes) as votes,
        sum(phrase_sites.votes * {{ clicklex.lift(
            observed, '(list_sites.list_votes - phrase_sites.phrase_votes)', 'phrase_sites.logged_votes', 'site_votes'
        ) }}) as lift,
        sum(phrase_sites.votes * {{ clicklex.share_bonus(observed, 'list_sites.list_votes', 'site_votes') }}) as bonus
    from phrase_sites
    inner join list_sites on phrase_sites.list_name = list_sites.list_name and phrase_sites.site = list_sites.site
    inner join site_votes on phrase_sites.site = site_votes.site
    group by phrase_sites.list_name, phrase_sites.normalized
),

-- The phrase's lift or affinity as a share of the list's mean, whichever is higher.
compared as (
    select
        list_name,
        normalized,
        greatest(lift / sum(lift) over whole_list, (lift + bonus) / sum(lift + bonus) over whole_list)
        * sum(votes) over whole_list / votes as likeness
    from totals
    window whole_list as (partition by list_name)
)

select
    voters.list_name,
    voters.normalized,
    voters.coverage,
    voters.containing_scale,
    voters.votes,
    voters.belief * power(least(compared.likeness, 1), 2) as influence
from voters
inner join compared on voters.list_name = compared.list_name and voters.normalized = compared.normalized
