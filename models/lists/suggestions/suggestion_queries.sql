-- The names that may be suggested, and the queries behind each. They come from the shareable queries
-- whose sites the list favours most: the query itself, or the words that fill a frame in it.

{% set max_queries = 1000 %}
{% set min_affinity = 0.75 %}

with queries as (
    select all_queries.query, all_queries.clicks
    from {{ ref('queries') }} as all_queries
    cross join {{ ref('settings') }} as settings
    where
        all_queries.is_shareable
        and all_queries.clicks >= case
            when all_queries.is_uncounted then settings.min_uncounted_clicks else settings.min_clicks
        end
),

query_site_clicks as (
    select * from {{ ref('query_site_clicks') }}
),

site_votes as (
    select * from {{ ref('site_votes') }}
),

list_attributes as (
    select * from {{ ref('list_attributes') }}
),

-- A category's queries name its items. They are no brands or colours, and no cities where it holds teams.
other_lists as (
    select list_name from {{ ref('list_signals') }}
    where other_kind is not null
    union all
    select list_name from list_attributes
    where attribute != 'title'
),

member_sites as (
    select * from {{ ref('member_clues') }}
    where kind = 'site' and list_name not in (select other_lists.list_name from other_lists)
),

member_frames as (
    select * from {{ ref('member_frames') }}
),

taken_names as (
    select * from {{ ref('taken_names') }}
),

-- A site that no member clicks adds nothing, which keeps this join small.
affinities as (
    select
        member_sites.list_name,
        queries.query,
        queries.clicks,
        sum(query_site_clicks.clicks / queries.clicks * ({{ clicklex.affinity(
            'member_sites.votes',
            'member_sites.list_votes',
            clicklex.votes('query_site_clicks.clicks', 'queries.clicks'),
            'site_votes'
        ) }})) as affinity
    from queries
    inner join query_site_clicks on queries.query = query_site_clicks.query
    inner join member_sites on query_site_clicks.site = member_sites.clue
    inner join site_votes on query_site_clicks.site = site_votes.site
    group by member_sites.list_name, queries.query, queries.clicks
),

likely_queries as (
    select affinities.*, {{ clicklex.split('affinities.query') }} as words
    from affinities
    left join taken_names on affinities.list_name = taken_names.list_name and affinities.query = taken_names.name
    where affinities.affinity >= {{ min_affinity }} and taken_names.name is null
),

frame_shapes as (
    select distinct
        list_name,
        {{ clicklex.word_count('words_before') }} as count_before,
        {{ clicklex.word_count('words_after') }} as count_after
    from member_frames
),

-- A query that holds an entry is about that entry, unless it is a longer name.
entry_queries as (
    select distinct list_name, query from {{ ref('phrase_queries') }}
),

ranked as (
    select
        likely_queries.*,
        entry_queries.query is not null as holds_entry,
        row_number() over (
            partition by likely_queries.list_name, entry_queries.query is null
            order by round(likely_queries.affinity, 6) desc, likely_queries.clicks desc, likely_queries.query asc
        ) as rank
    from likely_queries
    left join entry_queries
        on likely_queries.list_name = entry_queries.list_name and likely_queries.query = entry_queries.query
),

best_queries as (
    select * from ranked
    where rank <= {{ max_queries }}
),

catalogued_queries as (
    select distinct query, clicks from best_queries
    where list_name in (select list_attributes.list_name from list_attributes)
),

item_clicks as (
    {{ clicklex.item_clicks('catalogued_queries') }}
),

listed_items as (
    select distinct list_name, url from {{ ref('list_items') }}
    where normalized is not null and list_name in (select list_attributes.list_name from list_attributes)
),

-- A query whose clicks go to listed entries' items is another way to ask for them, alias or not.
known_queries as (
    select listed_items.list_name, item_clicks.query
    from item_clicks
    inner join listed_items on item_clicks.url = listed_items.url
    group by listed_items.list_name, item_clicks.query
    having sum(item_clicks.share) > 0.5
),

candidates as (
    select best_queries.*, {{ clicklex.size('best_queries.words') }} as word_count
    from best_queries
    left join known_queries
        on best_queries.list_name = known_queries.list_name and best_queries.query = known_queries.query
    where known_queries.query is null
),

cuts as (
    select
        candidates.list_name,
        candidates.query,
        coalesce({{ clicklex.join_slice('candidates.words', 1, 'shapes.count_before') }}, '') as words_before,
        {{ clicklex.join_slice(
            'candidates.words',
            'shapes.count_before + 1',
            'candidates.word_count - shapes.count_before - shapes.count_after'
        ) }} as filler,
        coalesce({{ clicklex.join_slice(
            'candidates.words', 'candidates.word_count - shapes.count_after + 1', 'shapes.count_after'
        ) }}, '') as words_after
    from candidates
    inner join frame_shapes as shapes on candidates.list_name = shapes.list_name
    where shapes.count_before + shapes.count_after < candidates.word_count
),

fillers as (
    select
        cuts.list_name,
        cuts.query,
        cuts.filler,
        row_number() over (partition by cuts.list_name, cuts.query order by length(cuts.filler), cuts.filler) as rank
    from cuts
    inner join member_frames
        on
            cuts.list_name = member_frames.list_name
            and cuts.words_before = member_frames.words_before
            and cuts.words_after = member_frames.words_after
),

named as (
    select
        candidates.list_name,
        coalesce(fillers.filler, candidates.query) as phrase,
        candidates.query,
        candidates.clicks
    from candidates
    left join fillers
        on candidates.list_name = fillers.list_name and candidates.query = fillers.query and fillers.rank = 1
    where fillers.filler is null or not candidates.holds_entry
),

-- The name as a query counts too, and may count against it: "hotel trailer" does not make "hotel" a film.
evidence_queries as (
    select * from named
    union
    select named.list_name, named.phrase, queries.query, queries.clicks
    from named
    inner join queries on named.phrase = queries.query
)

select
    evidence_queries.list_name,
    evidence_queries.phrase,
    evidence_queries.query,
    evidence_queries.clicks as query_clicks
from evidence_queries
left join taken_names
    on evidence_queries.list_name = taken_names.list_name and evidence_queries.phrase = taken_names.name
where taken_names.name is null
