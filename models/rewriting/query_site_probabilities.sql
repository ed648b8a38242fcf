{{ config(materialized='view') }}

-- The paper's click features. A view, since it is as large as the log and only training reads it.
-- It names no database, so that the file can be opened under any name.

with query_site_clicks as (
    select * from {{ ref('query_site_clicks').include(database=false) }}
),

queries as (
    select * from {{ ref('queries').include(database=false) }}
),

top_sites as (
    select * from {{ ref('sites').include(database=false) }}
    where rank <= 1000
)

select
    query_site_clicks.query,
    query_site_clicks.site,
    top_sites.rank as site_rank,
    query_site_clicks.clicks / cast(queries.clicks as double) as probability
from query_site_clicks
inner join top_sites on query_site_clicks.site = top_sites.site
inner join queries on query_site_clicks.query = queries.query
