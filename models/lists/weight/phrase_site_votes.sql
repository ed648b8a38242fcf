{{ config(materialized='ephemeral') }}

-- Step 2. A phrase's votes: those of its own query, and those of the queries that contain it. The
-- latter are together worth less than its specificity: "hotel transylvania" says little of "hotel".

with phrase_site_clicks as (
    select * from {{ ref('phrase_site_clicks') }}
),

phrase_clicks as (
    select * from {{ ref('phrase_clicks') }}
),

phrase_specificities as (
    select * from {{ ref('phrase_specificities') }}
)

select
    phrase_site_clicks.*,
    phrase_site_clicks.exact_votes
    + phrase_specificities.specificity * phrase_site_clicks.containing_votes / (phrase_clicks.containing_votes + 0.5)
        as votes
from phrase_site_clicks
inner join phrase_clicks
    on
        phrase_site_clicks.list_name = phrase_clicks.list_name
        and phrase_site_clicks.normalized = phrase_clicks.normalized
inner join phrase_specificities
    on
        phrase_site_clicks.list_name = phrase_specificities.list_name
        and phrase_site_clicks.normalized = phrase_specificities.normalized
