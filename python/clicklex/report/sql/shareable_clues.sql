-- The clues of the explained phrases that may be named, with the sites' clicks, from shareable queries
-- alone. A listed phrase is not private, but who searched for it and what they clicked may be. Part of a
-- URL may be a person's name or a token, so it needs three queries and enough people.

with uses as (
    select * from shareable_uses
),

url_clues as (
    select distinct uses.list_name, uses.normalized, query_url_clues.kind, query_url_clues.clue
    from uses
    inner join query_url_clues using (query)
    -- A page at the root has its host for a folder, which would only repeat the site.
    where query_url_clues.kind = 'word' or query_url_clues.clue like '%/%/'
),

common_url_clues as (
    select kind, clue
    from query_url_clues
    semi join url_clues using (kind, clue)
    inner join queries using (query)
    where queries.is_shareable
    group by kind, clue
    having count(*) >= 3 and (
        bool_or(query_url_clues.is_public)
        or sum(query_url_clues.anonymous_searches) + max(query_url_clues.person_count)
        >= (select settings.min_shared_clicks from settings)
    )
),

clues as (
    select
        uses.list_name,
        uses.normalized,
        'site' as kind,
        query_site_clicks.site as clue,
        cast(sum(if(uses.is_exact, query_site_clicks.clicks, 0)) as bigint) as clicks,
        cast(sum(if(uses.is_exact, 0, query_site_clicks.clicks)) as bigint) as containing_clicks
    from uses
    inner join query_site_clicks using (query)
    group by all
    union all by name
    select url_clues.* from url_clues semi join common_url_clues using (kind, clue)
)

select * from clues
where
    kind != 'site' or clue in (
        select sites.site from sites
        where sites.is_shareable
    )
