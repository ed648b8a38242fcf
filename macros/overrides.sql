{#
    Rows of overrides, each with its `precedence`. A report's download holds every override, and says
    which weight each row replaces. So one reviewer's change wins over the copy of the old row in
    another's file, in either order. `rows` has the phrase as `normalized`, and the alias or '' as `alias_key`.
#}
{% macro ranked_overrides(rows) %}
    with override_rows as (
        select *, {{ clicklex.lower('list_name') }} as list_key from {{ rows }}
    ),

    changes as (
        select list_key, normalized, alias_key, replaces, max(file_id) as last_file_id
        from override_rows
        where replaces is not null and weight is distinct from replaces
        group by list_key, normalized, alias_key, replaces
    ),

    judged as (
        select
            override_rows.*,
            -- A row that somebody typed is replaced only by a later file.
            changes.replaces is not null
            and (override_rows.replaces is not null or override_rows.file_id < changes.last_file_id)
            -- A typed `none` withdraws all the rows before it.
            or count(case when override_rows.weight is null and override_rows.replaces is null then 1 end) over (
                partition by override_rows.list_key, override_rows.normalized, override_rows.alias_key
                order by override_rows.file_id, override_rows.line
                rows between 1 following and unbounded following
            ) > 0 as is_replaced
        from override_rows
        left join changes
            on
                override_rows.list_key = changes.list_key and override_rows.normalized = changes.normalized
                and override_rows.alias_key = changes.alias_key and override_rows.weight = changes.replaces
    )

    select
        file_id,
        line,
        list_name,
        phrase,
        normalized,
        weight,
        alias,
        is_replaced,
        row_number() over (order by is_replaced desc, weight is not null, file_id, line) as precedence
    from judged
{% endmacro %}
