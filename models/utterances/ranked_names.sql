{{ config(materialized='view') }}

-- An entry's own name comes before any alias. Then the entry that is more often meant comes first.

with entries as (
    select * from {{ ref('phrase_weights') }}
    where weight > 0 and normalized != ''
),

labelled as (
    select matches.list_name, matches.normalized, count(*) as use_count
    from {{ ref('utterance_matches') }} as matches
    inner join {{ ref('list_slots') }} as slots on matches.list_name = slots.list_name and matches.slot = slots.slot
    where slots.is_chosen
    group by matches.list_name, matches.normalized
),

names as (
    select list_name, phrase, normalized as name, 'name' as kind, 1 as confidence from entries
    union all
    select list_name, phrase, alias as name, kind, confidence from {{ ref('phrase_aliases') }}
    where is_shareable
),

ranked as (
    select
        names.list_name,
        names.name,
        names.kind,
        names.phrase,
        entries.id,
        entries.normalized,
        coalesce(list_groups.group_name, names.list_name) as group_name,
        row_number() over (
            partition by coalesce(list_groups.group_name, names.list_name)
            order by
                names.kind = 'name' desc,
                coalesce(labelled.use_count, 0) desc,
                entries.popularity desc,
                round(entries.weight * names.confidence, 6) desc,
                names.phrase asc,
                names.name asc,
                names.kind asc,
                names.list_name asc
        ) as rank
    from names
    inner join entries on names.list_name = entries.list_name and names.phrase = entries.phrase
    left join labelled on entries.list_name = labelled.list_name and entries.normalized = labelled.normalized
    left join {{ ref('list_groups') }} as list_groups on names.list_name = list_groups.list_name
),

best_ranks as (
    select *, min(rank) over (partition by group_name, name) as best_rank from ranked
)

select list_name, name, kind, phrase, id, normalized, rank from best_ranks
where rank = best_rank
