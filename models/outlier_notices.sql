{% set outlier_rank = 10 %}
{% set outlier_factor = 25 %}
{% set outlier_clicks = 1000 %}
{% set deciding_factor = 3 %}

with shareable_queries as (
    select query from {{ ref('queries') }}
    where is_shareable
),

top_pairs as (
    select query, clicks, anonymous_searches from {{ ref('query_url_clicks') }}
    order by clicks desc, query asc, anonymous_searches asc
    limit {{ outlier_rank }}
),

usual_top as (
    select min(clicks) as clicks from top_pairs
    having count(*) = {{ outlier_rank }}
),

-- Without people or dates, a robot's clicks cannot be identified, so a large count only gets a note.
large_pairs as (
    select top_pairs.query, top_pairs.clicks, top_pairs.clicks / usual_top.clicks as times_usual
    from top_pairs
    cross join usual_top
    where top_pairs.anonymous_searches >= {{ outlier_clicks }}
),

-- A smaller count matters too if it keeps or drops an entry against the evidence of its other sites.
other_sites as (
    select
        sites.list_name,
        sites.normalized,
        large_pairs.clicks,
        sum(terms.log_odds_term) as log_odds
    from large_pairs
    inner join {{ ref('phrase_site_clicks') }} as sites
        on large_pairs.query = sites.normalized and large_pairs.clicks > sites.clicks
    inner join {{ ref('clue_terms') }} as terms
        on sites.list_name = terms.list_name and sites.normalized = terms.normalized and sites.site = terms.clue
    where large_pairs.times_usual > {{ deciding_factor }} and terms.kind = 'site'
    group by sites.list_name, sites.normalized, large_pairs.clicks
    having sum(sites.clicks) * {{ deciding_factor }} < large_pairs.clicks
),

decided_entries as (
    select other_sites.*, scores.phrase, scores.weight >= list_cuts.cut as is_kept
    from other_sites
    inner join {{ ref('phrase_scores') }} as scores
        on other_sites.list_name = scores.list_name and other_sites.normalized = scores.normalized
    inner join {{ ref('list_cuts') }} as list_cuts on other_sites.list_name = list_cuts.list_name
    where sign(other_sites.log_odds) = case when scores.weight >= list_cuts.cut then -1 else 1 end
)

select distinct
    concat(
        'One URL has ', outliers.clicks, ' clicks after ', coalesce('"' || shareable_queries.query || '"', 'one query'),
        ', far more than any other. If a robot made them, take them out of the log, or give it a column of people.'
    ) as notice,
    null as list_name,
    null as normalized
from large_pairs as outliers
left join shareable_queries on outliers.query = shareable_queries.query
where outliers.times_usual > {{ outlier_factor }}

union all

select distinct
    concat(
        phrase, ' is ', case when is_kept then 'kept in ' else 'dropped from ' end, list_name, ' by ', clicks,
        ' clicks on one URL, though its other sites say otherwise. If a robot made them, take them out of the log.',
        ' To settle it, give it a weight in the overrides.'
    ) as notice,
    list_name,
    normalized
from decided_entries
