-- Equation 4: diffRatio(phrase)    = the sum over sites of p(site | phrase) * ratio(site).
-- Equation 6: logDiffRatio(phrase) = the sum over sites of p(site | phrase) * ln ratio(site).
-- These are the terms, which `phrase_scores` adds up.

with scored_phrase_sites as (
    select * from {{ ref('scored_phrase_sites') }}
),

site_ratios as (
    select * from {{ ref('site_ratios') }}
)

select
    scored_phrase_sites.list_name,
    scored_phrase_sites.normalized,
    scored_phrase_sites.site,
    site_ratios.ratio,
    scored_phrase_sites.probability * site_ratios.ratio as diff_ratio_term,
    scored_phrase_sites.probability * site_ratios.log_ratio as log_diff_ratio_term
from scored_phrase_sites
inner join site_ratios
    on scored_phrase_sites.list_name = site_ratios.list_name and scored_phrase_sites.top_site = site_ratios.site
