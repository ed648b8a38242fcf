-- In a web log, a clicked URL says more than its site: imdb.com/name is no imdb.com/title, and
-- "roster" in any site's path suggests a team. The query's own words are left out, since any
-- query finds pages that repeat it. The limits keep this small however large the log is.

{% set max_queries = 20000 %}
{% set max_pages = 10 %}
{% set punctuation = '[\\x00-/:-`{-~]+' %}

with queries as (
    select all_queries.query, all_queries.clicks
    from {{ ref('queries') }} as all_queries
    inner join {{ ref('settings') }} as settings on settings.site_level in ('domain', 'host')
),

query_url_clicks as (
    select * from {{ ref('query_url_clicks') }}
),

top_clicks as (
    select clicks from queries
    order by clicks desc
    limit {{ max_queries }}
),

-- Filter first, so that only the candidates are hashed.
background_queries as (
    select * from queries
    where clicks >= (select min(top_clicks.clicks) from top_clicks)
    order by clicks desc, md5(query) asc
    limit {{ max_queries }}
),

entry_queries as (
    select distinct query, query_clicks as clicks from {{ ref('phrase_queries') }}
    where query in (select queries.query from queries) and is_exact
),

most_clicked_entries as (
    select * from entry_queries
    order by clicks desc, md5(query) asc
    limit {{ max_queries }}
),

chosen_queries as (
    select query, clicks, bool_or(is_background) as is_background
    from (
        select *, true as is_background from background_queries
        union all
        select *, false as is_background from most_clicked_entries
    ) as both_kinds
    group by query, clicks
),

ranked_pages as (
    select
        chosen_queries.query,
        chosen_queries.is_background,
        query_url_clicks.url,
        query_url_clicks.anonymous_searches,
        query_url_clicks.anonymized_clicks,
        {{ clicklex.votes('query_url_clicks.clicks', 'chosen_queries.clicks') }} as votes,
        row_number() over (
            partition by chosen_queries.query order by query_url_clicks.clicks desc, query_url_clicks.url asc
        ) as rank
    from chosen_queries
    inner join query_url_clicks on chosen_queries.query = query_url_clicks.query
),

top_pages as (
    select * from ranked_pages
    where rank <= {{ max_pages }}
),

urls as (
    select url, sum(case when is_background then votes else 0 end) as background_votes from top_pages
    group by url
),

hosts as (
    select origin, {{ clicklex.replace_all('host', '^(?:www|m)\\.', '') }} as host from {{ ref('origin_hosts') }}
    where host is not null and not {{ clicklex.matches('origin', '[?#]') }}
),

addresses as (
    select
        urls.*,
        hosts.host,
        -- What follows the origin, up to any query string.
        {{ clicklex.lower(clicklex.extract('substr(urls.url, length(hosts.origin) + 1)', '^/*([^?#;]*)')) }} as path
    from urls
    inner join hosts on hosts.origin = {{ clicklex.url_origin('urls.url') }}
),

pages as (
    select
        url,
        -- As with sites, a page counts for one vote at most in the shares of chance.
        1 / (greatest(background_votes, 1) * sum(least(background_votes, 1)) over ()) as share_per_vote,
        concat(host, '/', {{ clicklex.extract('path', '^([^/]*/).') }}) as folder,
        case when contains(path, '%') then coalesce({{ clicklex.percent_decode('path') }}, path) else path end
            as path
    from addresses
),

page_words as (
    select distinct url, word
    from (
        select url, {{ clicklex.explode(clicklex.split(clicklex.replace_all('path', punctuation, ' '))) }} as word
        from pages
    ) as exploded
    where length(word) between 3 and 20 and not {{ clicklex.matches('word', '[0-9]') }}
),

page_people as (
    select url, count(distinct person) as person_count from {{ source('raw', 'url_people') }}
    where url in (select top_pages.url from top_pages)
    group by url
),

clues as (
    select top_pages.*, 'folder' as kind, pages.folder as clue, 1 as clue_count
    from top_pages
    inner join pages on top_pages.url = pages.url
    union all
    select
        top_pages.*,
        'word' as kind,
        page_words.word as clue,
        count(*) over (partition by top_pages.query, top_pages.url) as clue_count
    from top_pages
    inner join page_words on top_pages.url = page_words.url
    where not contains(concat(' ', top_pages.query, ' '), concat(' ', page_words.word, ' '))
)

select
    clues.query,
    clues.kind,
    clues.clue,
    sum(clues.votes / clues.clue_count) as votes,
    sum(case when clues.is_background then clues.votes / clues.clue_count else 0 end) as logged_votes,
    sum(case when clues.is_background then clues.votes / clues.clue_count * pages.share_per_vote else 0 end) as share,
    cast(sum(clues.anonymous_searches) as bigint) as anonymous_searches,
    coalesce(max(page_people.person_count), 0) as person_count,
    max(clues.anonymized_clicks) > 0 as is_public
from clues
inner join pages on clues.url = pages.url
left join page_people on clues.url = page_people.url
group by clues.query, clues.kind, clues.clue
