-- An alias or a suggestion that is gone is not named, since it may have become private.

with facts as (
    select * from {{ ref('build_facts') }}
),

earlier as (
    select * from {{ source('raw', 'earlier_facts') }}
),

states as (
    select * from facts
    where kind in ('entry', 'setting')
),

earlier_states as (
    select * from earlier
    where kind in ('entry', 'setting')
),

changes as (
    select
        coalesce(states.kind, earlier_states.kind) as kind,
        coalesce(states.list_name, earlier_states.list_name) as list_name,
        coalesce(states.name, earlier_states.name) as name,
        earlier_states.state as earlier_state,
        states.state,
        earlier_states.weight as earlier_weight,
        states.weight
    from states
    full join earlier_states
        on
            states.kind = earlier_states.kind
            and states.list_name = earlier_states.list_name
            and states.name = earlier_states.name
    where states.state is distinct from earlier_states.state

    union all

    select
        facts.kind, facts.list_name, facts.name,
        null as earlier_state, facts.state, null as earlier_weight, facts.weight
    from facts
    left join earlier
        on
            facts.kind = earlier.kind and facts.list_name = earlier.list_name
            and facts.name = earlier.name and facts.state = earlier.state
    where facts.kind in ('alias', 'suggestion') and earlier.kind is null
)

-- A first build has nothing to differ from.
select * from changes
where exists (select 1 from earlier)
