-- The sites that move a list's weights most, and the paper's Table 1 (the most clicked sites) and
-- Table 2 (ratios). The largest ratios belong to sites with a click or two, so that table ranks
-- by the log ratio times the larger of the site's two shares.

-- A site's place in a list's table must not come from private queries alone.
with named as (
    select distinct list_name, clue as site from shareable_clues
    where clicks > 0
),

effects as (
    select
        list_name,
        clue as site,
        round(sum(clue_terms.log_odds_term), 9) as effect,
        count(*) as entry_count
    from clue_terms
    semi join shareable_clues using (list_name, normalized, kind, clue)
    where clue_terms.kind = 'site'
    group by list_name, clue
),

in_use as (
    select
        list_name,
        min_by(effects, (-effect, site), 8) filter (effect > 0) as raising,
        min_by(effects, (effect, site), 8) filter (effect < 0) as lowering
    from effects
    group by list_name
),

list_sites as (
    select
        list_name,
        site,
        site_distributions.probability as share,
        background_distribution.probability as background_share,
        site_ratios.ratio,
        site_ratios.log_ratio,
        greatest(share, background_share) * site_ratios.log_ratio as pull
    from site_distributions
    inner join site_ratios using (list_name, site)
    inner join background_distribution using (site)
    inner join named using (list_name, site)
),

paper as (
    select
        list_name,
        min_by(list_sites, (-share, site), 8) as most_clicked,
        min_by(list_sites, (-pull, site), 8) filter (pull > 0) as in_favour,
        min_by(list_sites, (pull, site), 8) filter (pull < 0) as against
    from list_sites
    group by list_name
)

select
    list_name,
    'sites' as part,
    json_object(
        'raising', coalesce(in_use.raising, []),
        'lowering', coalesce(in_use.lowering, []),
        'mostClicked', coalesce(paper.most_clicked, []),
        'inFavour', coalesce(paper.in_favour, []),
        'against', coalesce(paper.against, [])
    ) as content
from in_use
full join paper using (list_name)
