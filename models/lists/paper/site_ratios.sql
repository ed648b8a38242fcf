-- Equation 3: ratio(site) = p(site | list) / p(site | random query).

with site_distributions as (
    select * from {{ ref('site_distributions') }}
),

background_distribution as (
    select * from {{ ref('background_distribution') }}
)

select
    site_distributions.list_name,
    site_distributions.site,
    site_distributions.probability / background_distribution.probability as ratio,
    ln(site_distributions.probability / background_distribution.probability) as log_ratio
from site_distributions
inner join background_distribution on site_distributions.site = background_distribution.site
