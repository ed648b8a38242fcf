{#
    The table `clicklex_builds` is the warehouse's memory. Its newest row says what state the tables
    are in, and its newest request holds the inputs and settings of the last good build.

    | status   | meaning                                                  |
    | changing | a build has replaced some tables and has not finished    |
    | partial  | a build of selected models ended well                    |
    | complete | a build of every model ended well                        |
#}

{% macro format_version() %}
    {{ return(2) }}
{% endmacro %}


{% macro create_build_record(has_clicks_table) %}
    {% set record = clicklex.warehouse_relation('clicklex_builds') %}
    {% set tables = list_relations_without_caching(record) | map(attribute=1) | map('lower') | list %}
    {% if record.identifier in tables %}
        {% set stored = run_query('select max(format_version) from ' ~ record)[0][0] %}
        {% if stored and stored > clicklex.format_version() %}
            {% do clicklex.stop('The warehouse was written by a newer clicklex. Upgrade to use it.') %}
        {% endif %}
        {# Format 1 did not record which tables it had made. #}
        {% if 'clicklex_versions' in tables and not run_query('from ' ~ record ~ ' where format_version = 1') | length %}
            {% set made = run_query('select model from ' ~ clicklex.warehouse_relation('clicklex_versions')) %}
            {% do clicklex.stop_on_foreign_tables(tables, clicklex.our_models()
                | rejectattr('name', 'in', made.columns[0].values())
                | rejectattr('config.materialized', '==', 'view')) %}
        {% endif %}
    {% else %}
        {% do clicklex.stop_on_foreign_database(record, has_clicks_table) if target.type == 'duckdb' %}
        {% do clicklex.stop_on_foreign_tables(tables, clicklex.our_models()) %}
        {% do run_query(
            'create table ' ~ record ~ ' (sequence bigint, recorded_at timestamp, status string,'
            ~ ' request string, format_version int)' ~ (' using parquet' if target.type == 'spark' else '')
        ) %}
    {% endif %}
{% endmacro %}


{% macro stop_on_foreign_tables(tables, unbuilt_models) %}
    {% for node in unbuilt_models if node.alias in tables %}
        {% do clicklex.stop(
            node.schema ~ '.' ~ node.alias ~ ' was not made by clicklex, which would replace it.'
            ~ ' Give clicklex a schema or a file of its own.'
        ) %}
    {% endfor %}
{% endmacro %}


{# Before a first build. A database is shared only with its own `clicks_table`, or with a dbt project. #}
{% macro stop_on_foreign_database(record, has_clicks_table) %}
    {% set in_the_way %}
        select schema_name || '.' || name
        from (
            select table_catalog as database_name, table_schema as schema_name, table_name as name
            from information_schema.tables
            union all
            select database_name, schema_name, function_name from duckdb_functions() where not internal
        )
        where database_name = {{ clicklex.literal(record.database) }} and (
            {{ not (clicklex.is_package() or has_clicks_table) }}
            or {{ not clicklex.is_package() }} and lower(schema_name) = 'learned'
            or schema_name = {{ clicklex.literal(record.schema) }} and lower(name) in ('normalize', 'lookup_curves')
        )
        order by all
    {% endset %}
    {% for row in run_query(in_the_way) %}
        {% do clicklex.stop(
            'The database holds tables that clicklex did not make, such as ' ~ row[0]
            ~ '. Name a new file for the warehouse.'
        ) %}
    {% endfor %}
{% endmacro %}


{% macro remembered_request() %}
    {% set newest %}
        select coalesce(max_by(request, sequence), '{}')
        from {{ clicklex.warehouse_relation('clicklex_builds') }}
        where request is not null
    {% endset %}
    {{ return(run_query(newest)[0][0]) }}
{% endmacro %}


{% macro record_status(status, request='null') %}
    {% set record = clicklex.warehouse_relation('clicklex_builds') %}
    insert into {{ record }}
    select
        coalesce(max(sequence), 0) + 1, current_timestamp, '{{ status }}', {{ request }},
        {{ clicklex.format_version() }}
    from {{ record }}
{% endmacro %}


{% macro finish_build(results) %}
    {% if execute %}
        {% set ran = results
            | selectattr('node.resource_type', '==', 'model')
            | selectattr('node.package_name', '==', 'clicklex') | list %}
        {% set took_inputs = ran | selectattr('node.fqn.1', '==', 'staging') | list %}
        {% if took_inputs and not ran | rejectattr('status', '==', 'success') | list %}
            {% set is_whole = ran | length >= clicklex.our_models() | length and not invocation_args_dict.get('empty') %}
            {% set request = clicklex.copied_request() or tojson(clicklex.python('request')) %}
            {% do run_query(clicklex.record_status('complete' if is_whole else 'partial', clicklex.literal(request))) %}
            {% if target.type == 'duckdb' %}
                {% do run_query(
                    'delete from ' ~ clicklex.warehouse_relation('clicklex_builds') ~ " where status = 'changing'"
                ) %}
                {% do adapter.commit() %}
            {% endif %}
            {% if is_whole and not clicklex.copy_folder() %}
                {% do clicklex.log_notices() %}
            {% endif %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro log_notices() %}
    {% for row in run_query('select notice from ' ~ clicklex.warehouse_relation('notices') ~ ' order by 1') %}
        {% do log('Note: ' ~ row['notice'], info=true) %}
    {% endfor %}
{% endmacro %}
