-- Score the log's queries for each list as its entries are scored, from even odds. Only sure
-- members vote here, or its junk would bring in more of the same.

{% set sure_log_odds = 1 %}

with queries as (
    select all_queries.*
    from {{ ref('queries') }} as all_queries
    inner join {{ ref('settings') }} as settings on all_queries.clicks >= settings.min_clicks
    where all_queries.is_shareable
),

query_site_clicks as (
    select * from {{ ref('query_site_clicks') }}
),

site_votes as (
    select * from {{ ref('site_votes') }}
),

site_affinities as (
    select * from {{ ref('site_affinities') }}
),

members as (
    select * from {{ ref('phrase_log_odds') }}
    where trust > 0 and prior_log_odds + click_log_odds >= {{ sure_log_odds }}
),

list_bars as (
    select * from {{ ref('list_bars') }}
),

member_sites as (
    select
        site_affinities.list_name,
        site_affinities.site,
        sum(site_affinities.votes) as votes,
        sum(sum(site_affinities.votes)) over (partition by site_affinities.list_name) as list_votes
    from site_affinities
    inner join members
        on site_affinities.list_name = members.list_name and site_affinities.normalized = members.normalized
    group by site_affinities.list_name, site_affinities.site
),

-- A site that no member clicks adds nothing, which keeps this join small.
query_sites as (
    select
        member_sites.list_name,
        queries.query,
        queries.clicks,
        query_site_clicks.clicks / queries.clicks as click_share,
        member_sites.list_votes,
        member_sites.votes as observed,
        member_sites.list_votes * site_votes.share * greatest(
            1 - {{ clicklex.votes('query_site_clicks.clicks', 'queries.clicks') }} / site_votes.votes, 0
        ) as expected
    from queries
    inner join query_site_clicks on queries.query = query_site_clicks.query
    inner join member_sites on query_site_clicks.site = member_sites.site
    inner join site_votes on query_site_clicks.site = site_votes.site
),

affinities as (
    select
        list_name,
        query,
        clicks,
        {{ clicklex.votes('clicks', 'clicks') }} as votes,
        sum(click_share * ({{ clicklex.affinity('observed', 'expected', 'list_votes') }})) as affinity
    from query_sites
    group by list_name, query, clicks
)

select
    affinities.list_name,
    affinities.query,
    affinities.clicks,
    {{ clicklex.probability(
        clicklex.trust('affinities.votes') ~ ' * ' ~ clicklex.click_log_odds('affinities.affinity', 'list_bars.bar')
    ) }} as weight
from affinities
inner join list_bars on affinities.list_name = list_bars.list_name
where affinities.affinity >= list_bars.bar
