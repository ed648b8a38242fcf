-- Of the clicks on queries that name an entry, how many go to its own items?

with entry_names as (
    select * from {{ ref('entry_names') }}
),

list_items as (
    select * from {{ ref('list_items') }}
),

catalogued_lists as (
    select list_name, bool_or(is_telling) as is_telling from list_items
    group by list_name
),

uses as (
    select
        phrase_queries.list_name,
        phrase_queries.normalized,
        phrase_queries.query,
        phrase_queries.query_clicks,
        entry_names.name as mention,
        entry_names.stands_for as name,
        row_number() over (
            partition by phrase_queries.list_name, phrase_queries.normalized, phrase_queries.query
            order by length(entry_names.name) desc, entry_names.name asc
        ) as rank
    from {{ ref('phrase_queries') }} as phrase_queries
    inner join entry_names
        on phrase_queries.list_name = entry_names.list_name and phrase_queries.normalized = entry_names.normalized
    where
        phrase_queries.list_name in (select catalogued_lists.list_name from catalogued_lists)
        and {{ clicklex.holds('phrase_queries.query', 'entry_names.name') }}
),

-- "sporting braga" does not name Sporting, where the list has both.
mentions as (
    select uses.*
    from uses
    left join uses as longer
        on
            uses.list_name = longer.list_name
            and uses.query = longer.query
            and uses.mention != longer.mention
            and {{ clicklex.holds('longer.mention', 'uses.mention') }}
    where uses.rank = 1 and longer.query is null
),

mentioning_queries as (
    select distinct query, query_clicks as clicks from mentions
),

clicks as (
    {{ clicklex.item_clicks('mentioning_queries') }}
),

compared as (
    {{ clicklex.compare_clicks('mentions', 'clicks', 'list_items') }}
),

owners as (
    select distinct list_name, normalized from list_items
),

totals as (
    select
        compared.list_name,
        compared.normalized,
        -- An entry with no items cannot be clicked, so unrelated clicks say nothing against it.
        sum(case
            when owners.normalized is null then compared.agreeing_votes + compared.describing_votes
            else compared.known_votes
        end) as votes,
        sum(compared.votes) as all_votes,
        sum(compared.agreeing_votes) as agreeing_votes,
        sum(compared.describing_votes) as describing_votes
    from compared
    left join owners on compared.list_name = owners.list_name and compared.normalized = owners.normalized
    where compared.known_votes > 0
    group by all
),

evidence as (
    select *, {{ clicklex.entry_log_odds('agreeing_votes', 'describing_votes', 'votes', 'all_votes') }} as log_odds
    from totals
    where votes > 0
)

select
    evidence.list_name,
    evidence.normalized,
    evidence.votes,
    least(1, evidence.agreeing_votes / evidence.votes) as agreement,
    -- A search for any word leads to titles that contain it, so that alone is no evidence for an entry.
    case when catalogued_lists.is_telling then evidence.log_odds else least(0, evidence.log_odds) end as log_odds
from evidence
inner join catalogued_lists on evidence.list_name = catalogued_lists.list_name
