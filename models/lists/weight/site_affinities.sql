-- Step 3. How strongly the rest of the list favours each site of a phrase. The phrase is left out
-- of both the list and the log, so a site that only it uses is neutral, with affinity 1.

with phrase_site_votes as (
    select * from {{ ref('phrase_site_votes') }}
),

site_votes as (
    select * from {{ ref('site_votes') }}
),

list_site_totals as (
    select
        list_name,
        site,
        sum(votes) as votes,
        sum(sum(votes)) over (partition by list_name) as list_votes
    from phrase_site_votes
    group by list_name, site
),

left_out as (
    select
        phrase_site_votes.*,
        list_site_totals.list_votes,
        greatest(list_site_totals.votes - phrase_site_votes.votes, 0) as observed,
        list_site_totals.list_votes * site_votes.share * greatest(
            1 - (phrase_site_votes.exact_votes + phrase_site_votes.containing_votes) / site_votes.votes, 0
        ) as expected
    from phrase_site_votes
    inner join list_site_totals
        on phrase_site_votes.list_name = list_site_totals.list_name and phrase_site_votes.site = list_site_totals.site
    inner join site_votes on phrase_site_votes.site = site_votes.site
)

select
    list_name,
    normalized,
    site,
    clicks,
    containing_clicks,
    exact_votes,
    votes,
    {{ clicklex.lift('observed', 'expected') }} as lift,
    {{ clicklex.affinity('observed', 'expected', 'list_votes') }} as affinity
from left_out
