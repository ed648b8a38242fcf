-- The background that `weight` uses. A page counts for one vote at most, so that a thousand
-- wordings of one need do not make its site look ordinary.

with query_url_clicks as (
    select * from {{ ref('query_url_clicks') }}
),

queries as (
    select * from {{ ref('queries') }}
),

page_votes as (
    select
        query_url_clicks.url,
        sum({{ clicklex.votes('query_url_clicks.clicks', 'queries.clicks') }}) as votes
    from query_url_clicks
    inner join queries on query_url_clicks.query = queries.query
    group by query_url_clicks.url
),

totals as (
    select
        site,
        sum(votes) as votes,
        sum(least(votes, 1)) as capped_votes
    from ({{ clicklex.with_site('page_votes') }}) as pages
    group by site
)

select
    site,
    votes,
    capped_votes / sum(capped_votes) over () as share
from totals
