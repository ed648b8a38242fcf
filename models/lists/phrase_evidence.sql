-- A phrase's distance from the bar is a sum over its sites, and its click log-odds are shared out
-- among them in the same proportions. So each column of terms adds up to its score.

with list_phrases as (
    select * from {{ ref('list_phrases') }}
),

site_affinities as (
    select * from {{ ref('site_affinities') }}
),

diff_ratio_terms as (
    select * from {{ ref('diff_ratio_terms') }}
),

phrase_log_odds as (
    select
        *,
        click_log_odds / nullif(affinity - bar, 0) as log_odds_per_affinity
    from {{ ref('phrase_log_odds') }}
    where votes > 0
)

select
    list_phrases.list_name,
    list_phrases.phrase,
    site_affinities.site,
    site_affinities.clicks,
    site_affinities.containing_clicks,
    site_affinities.votes / phrase_log_odds.votes as vote_share,
    site_affinities.affinity,
    coalesce(
        site_affinities.votes / phrase_log_odds.votes
        * (site_affinities.affinity - phrase_log_odds.bar) * phrase_log_odds.log_odds_per_affinity,
        0
    ) as log_odds_term,
    diff_ratio_terms.ratio,
    diff_ratio_terms.diff_ratio_term,
    diff_ratio_terms.log_diff_ratio_term
from site_affinities
inner join phrase_log_odds
    on site_affinities.list_name = phrase_log_odds.list_name and site_affinities.normalized = phrase_log_odds.normalized
inner join list_phrases
    on site_affinities.list_name = list_phrases.list_name and site_affinities.normalized = list_phrases.normalized
left join diff_ratio_terms
    on
        site_affinities.list_name = diff_ratio_terms.list_name
        and site_affinities.normalized = diff_ratio_terms.normalized
        and site_affinities.site = diff_ratio_terms.site
