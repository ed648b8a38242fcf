{#
    The newest row of `clicklex_builds` says whether the commands may read the warehouse:

    | changing | a run has started and has not ended            |
    | partial  | some models are behind the inputs              |
    | complete | every model follows from the inputs in `raw`   |

    On DuckDB, `clicklex_versions` says which models are behind, so that any number of runs, such as a
    failed one and `dbt retry`, add up to a complete warehouse. It never keeps dbt from building one.
#}

{% macro record_start() %}
    {% set builds = clicklex.warehouse_relation('clicklex_builds') %}
    {% do run_query(
        'create table if not exists ' ~ builds ~ ' (sequence bigint, recorded_at timestamp, status string,'
        ~ ' request string, format_version int, fingerprint string)'
    ) %}
    {% do clicklex.keep_earlier_facts() if target.type == 'duckdb' %}
    {% do clicklex.forget_killed_merges() if target.type == 'duckdb' %}
    {% do clicklex.record_status('changing') %}
    {% do clicklex.mark_stale_models() if target.type == 'duckdb' %}
{% endmacro %}


{% macro record_status(status) %}
    {% set builds = clicklex.warehouse_relation('clicklex_builds') %}
    {% call statement() %}
        insert into {{ builds }}
        select
            (select coalesce(max(sequence), 0) + 1 from {{ builds }}),
            current_timestamp, '{{ status }}', request, 3, fingerprint
        from {{ clicklex.raw_relation('request') }}
    {% endcall %}
    {% do adapter.commit() %}
{% endmacro %}


{# For `clicklex diff`, in a run with no ingest step before it. That step does the same in earlier_facts.py. #}
{% macro keep_earlier_facts() %}
    {% set facts, earlier = clicklex.warehouse_relation('build_facts'), clicklex.raw_relation('earlier_facts') %}
    {% set is_due %}
        select max_by(status, sequence) = 'complete' and 'earlier_facts' not in (from {{ clicklex.raw_relation('changes') }})
        from {{ clicklex.warehouse_relation('clicklex_builds') }}
    {% endset %}
    {% if run_query(is_due)[0][0] and clicklex.exists(facts) %}
        {% do run_query('delete from %s; insert into %s by name from %s' | format(earlier, earlier, facts)) %}
    {% endif %}
{% endmacro %}


{# A killed run never checked that what it merged came from up-to-date tables, so those models start again. #}
{% macro forget_killed_merges() %}
    {% set merged, versions = clicklex.warehouse_relation('clicklex_merged_logs'), clicklex.warehouse_relation('clicklex_versions') %}
    {% if clicklex.exists(merged) %}
        {% call statement() %}
            delete from {{ merged }}
            where model in (select model from {{ versions }} where is_stale)
                and (select max_by(status, sequence) from {{ clicklex.warehouse_relation('clicklex_builds') }}) = 'changing'
        {% endcall %}
    {% endif %}
{% endmacro %}


{# Those downstream of a source that has changed, and those that this run is about to replace. #}
{% macro mark_stale_models() %}
    {% set versions = clicklex.warehouse_relation('clicklex_versions') %}
    {% set changes = clicklex.raw_relation('changes') %}
    {% call statement() %}
        create table if not exists {{ clicklex.warehouse_relation('clicklex_merged_logs') }}
            (model string, file_id bigint, version string);
        create table if not exists {{ versions }} (model string, built_at timestamp, is_stale boolean);
        create or replace table {{ versions }} as
        {{ clicklex.with_downstream("select 'source.clicklex.raw.' || source from " ~ changes) }}
        select
            models.name as model,
            before.built_at,
            coalesce(before.is_stale, true)
            or models.id in {{ clicklex.json_list(selected_resources) }}
            or (models.id in (from downstream) and models.materialized != 'view') as is_stale
        from models
        left join {{ versions }} as before on models.name = before.model
        where models.materialized != 'ephemeral';
        delete from {{ changes }}
    {% endcall %}
    {% do adapter.commit() %}
{% endmacro %}


{# Each gives the number of models that are still behind. #}
{% macro default__record_end(built) %}
    {{ return(clicklex.our_models() | rejectattr('unique_id', 'in', built) | list | length) }}
{% endmacro %}

{% macro duckdb__record_end(built) %}
    {% set versions = clicklex.warehouse_relation('clicklex_versions') %}
    {% call statement() %}
        update {{ versions }} set built_at = current_timestamp, is_stale = false
        where 'model.clicklex.' || model in {{ clicklex.json_list(built) }};
        {# A model that was built on a stale one is stale too. #}
        {{ clicklex.with_downstream("select 'model.clicklex.' || model from " ~ versions ~ ' where is_stale') }}
        update {{ versions }} set is_stale = true where 'model.clicklex.' || model in (from downstream);
        {# An incremental one may have missed clicks, and has to start again. #}
        delete from {{ clicklex.warehouse_relation('clicklex_merged_logs') }}
        where model in (select model from {{ versions }} where is_stale)
            and 'model.clicklex.' || model in {{ clicklex.json_list(built) }}
    {% endcall %}
    {{ return(run_query('select count(*) from ' ~ versions ~ ' where is_stale')[0][0]) }}
{% endmacro %}


{# The CTEs `models`, from dbt's graph, and `downstream`: the nodes of a query and all their descendants. #}
{% macro with_downstream(node_ids) %}
    {% set nodes = graph.nodes.values() | selectattr('resource_type', '==', 'model') | selectattr('package_name', '==', 'clicklex') | list %}
    with recursive models as (
        select
            unnest({{ clicklex.json_list(nodes | map(attribute='unique_id')) }}) as id,
            unnest({{ clicklex.json_list(nodes | map(attribute='name')) }}) as name,
            unnest({{ clicklex.json_list(nodes | map(attribute='config.materialized')) }}) as materialized,
            unnest({{ clicklex.json_list(nodes | map(attribute='depends_on.nodes') | map('join', ' ')) }}) as parents
    ),

    edges as (
        select id, unnest(string_split(parents, ' ')) as parent from models
    ),

    downstream (id) as (
        {{ node_ids }}
        union
        select edges.id from edges inner join downstream on edges.parent = downstream.id
    )
{% endmacro %}


{% macro json_list(texts) -%}
    from_json({{ clicklex.literal(tojson(texts | list)) }}, '["string"]')
{%- endmacro %}
