-- The queries used as evidence for a phrase: those equal to it, and the most clicked that contain it.
-- A hundred are enough, and the limit keeps a common word from swelling every later table.

{% set max_queries = 100 %}

with entry_names as (
    select * from {{ ref('entry_names') }}
),

queries as (
    select * from {{ ref('queries') }}
),

marked_queries as (
    {{ clicklex.marked_queries() }}
),

occurrences as (
    {{ clicklex.find_phrases('entry_names', 'name', 'queries', 'query', ['clicks'], 'marked_queries') }}
),

click_counts as (
    select phrase, clicks, count(*) as occurrence_count from occurrences
    group by phrase, clicks
),

running_counts as (
    select *, sum(occurrence_count) over (partition by phrase order by clicks desc) as running_count
    from click_counts
),

-- Most occurrences are of a few common words, and far too rare to rank. They are left out before the
-- sort. Twice the room allows for queries that hold a name more than once.
floors as (
    select phrase, max(clicks) as clicks from running_counts
    where running_count > {{ 2 * max_queries }}
    group by phrase
),

uses as (
    select
        entry_names.list_name,
        entry_names.normalized,
        occurrences.text as query,
        occurrences.clicks as query_clicks,
        bool_or(occurrences.text = entry_names.name) as is_exact
    from occurrences
    inner join entry_names on occurrences.phrase = entry_names.name
    left join floors on occurrences.phrase = floors.phrase
    where occurrences.clicks >= coalesce(floors.clicks, 0) or occurrences.text = occurrences.phrase
    group by all
),

ranked as (
    select
        *,
        -- With one sort key DuckDB would use heaps, which are quicker but cannot spill to disk.
        row_number() over (partition by list_name, normalized, is_exact order by query_clicks desc, query asc) as rank
    from uses
)

select
    list_name,
    normalized,
    query,
    query_clicks,
    is_exact
from ranked
where rank <= {{ max_queries }}
