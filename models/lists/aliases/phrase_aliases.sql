-- A misspelling reveals no more than the entry's own name does. Any other mined alias is part of
-- somebody's query, so it may be shared only if a query that holds it may be.

with given_aliases as (
    select * from {{ ref('given_aliases') }}
    where is_accepted
),

-- A given alias stays one even where it is also an entry, as in Rasa's lookup tables.
aliases as (
    select list_name, normalized, alias, name, 'given' as kind, cast(1 as double) as confidence from given_aliases
    union all
    select list_name, normalized, name as alias, name, kind, confidence from {{ ref('entry_names') }}
    where kind not in ('name', 'given')
),

uses as (
    select
        aliases.list_name,
        aliases.normalized,
        aliases.name,
        count(*) as query_count,
        cast(sum(queries.clicks) as bigint) as clicks,
        bool_or(queries.is_shareable) as has_shareable_query
    from aliases
    inner join {{ ref('phrase_queries') }} as phrase_queries
        on aliases.list_name = phrase_queries.list_name and aliases.normalized = phrase_queries.normalized
    inner join {{ ref('queries') }} as queries on phrase_queries.query = queries.query
    where
        {{ clicklex.holds('queries.query', 'aliases.name') }}
        -- "hampton bay" is no use of the short form "hampton".
        and not (
            {{ clicklex.holds('queries.query', 'aliases.normalized') }}
            and {{ clicklex.holds('aliases.normalized', 'aliases.name') }}
        )
    group by all
)

select
    aliases.list_name,
    list_phrases.phrase,
    aliases.alias,
    aliases.kind,
    aliases.confidence,
    coalesce(uses.clicks, 0) as clicks,
    coalesce(
        aliases.kind in ('given', 'form', 'misspelling') or mined_aliases.rule = 'spacing' or uses.has_shareable_query,
        false
    ) as is_shareable,
    coalesce(uses.query_count, 0) as query_count,
    mined_aliases.agreement
from aliases
inner join {{ ref('list_phrases') }} as list_phrases
    on aliases.list_name = list_phrases.list_name and aliases.normalized = list_phrases.normalized
left join uses
    on aliases.list_name = uses.list_name and aliases.normalized = uses.normalized and aliases.name = uses.name
left join {{ ref('mined_aliases') }} as mined_aliases
    on
        aliases.list_name = mined_aliases.list_name
        and aliases.normalized = mined_aliases.normalized
        and aliases.name = mined_aliases.alias
where aliases.alias != list_phrases.phrase
