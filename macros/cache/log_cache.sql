{#
    The rows of the logs, kept by file. Those of a file that has changed or gone are deleted, and
    the source serves only files that are new. All of it is one transaction.
#}
{% materialization log_cache, adapter='duckdb' %}
    {% if clicklex.copy_folder() %}
        {{ return(clicklex.copy_from_spark()) }}
    {% endif %}
    {% do clicklex.serve_sources() %}
    {% set table = this.incorporate(type='table') %}
    {% set source = model.name.removeprefix('stg_') %}
    {% set click_table = clicklex.open_click_table() if source == 'click_rows' %}
    {% set records = clicklex.warehouse_relation('clicklex_logs') %}
    {% set stored_ids = fromjson(clicklex.stored_logs())
        | selectattr('source', '==', source) | map(attribute='file_id') | sort %}
    {% set logs = "from temp.main.files as log where source = '" ~ source ~ "'" %}
    {% set ids = fromjson(run_query('select to_json(list(file_id)) ' ~ logs)[0][0] or '[]') | sort %}
    {% set version = local_md5(tojson([ids, compiled_code])) %}
    {% set is_current = load_cached_relation(this) and not should_full_refresh()
        and version == clicklex.recorded_versions().get(model.name, {}).built_from %}

    {% if is_current and ids == stored_ids %}
        {% do store_raw_result('main', message='unchanged', code='unchanged', rows_affected=0) %}
    {% else %}
        {% set kept_ids = stored_ids | select('in', ids) | list %}
        {# For so many strings, Zstandard takes half the time of DuckDB's own choice. #}
        {% do run_query("set force_compression = 'zstd'") if not clicklex.is_package() %}
        {% call statement('main') %}
            {% if kept_ids %}
                delete from {{ table }} where file_id not in ({{ kept_ids | join(', ') }})
            {% else %}
                create or replace table {{ table }} as ({{ compiled_code }})
            {% endif %}
        {% endcall %}
        {% set is_dry_run = invocation_args_dict.get('empty') %}
        {# Jinja has no `while`, and allows no longer range. #}
        {% for portion in range(100000) %}
            {% if is_dry_run or not clicklex.python('has_unread_logs', source) %}
                {% break %}
            {% endif %}
            {% do run_query('insert into ' ~ table ~ ' ' ~ compiled_code) %}
        {% endfor %}
        {% if click_table and click_table.file_id not in kept_ids %}
            {% do run_query('insert into ' ~ table ~ ' ' ~ click_table.sql) %}
        {% endif %}

        {% do run_query('delete from ' ~ records ~ " where coalesce(log ->> 'source', '" ~ source ~ "') = '" ~ source ~ "'") %}
        {% if not is_dry_run %}
            {% do clicklex.stop_on_unusable_log(ids | reject('in', kept_ids) | list, source) %}
            {% do run_query('insert into ' ~ records ~ ' select to_json(log) ' ~ logs) %}
        {% endif %}
        {# The events come first. If a plain log then fails, the last good tables must still be served. #}
        {% do run_query(clicklex.record_version(version, "'" ~ version ~ "'", is_served=source == 'click_rows')) %}
        {% do run_query(clicklex.comments()) %}
        {% do run_query('reset force_compression') if not clicklex.is_package() %}
        {% do adapter.commit() %}
    {% endif %}

    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{# Spark reads every log every time. The rows take the old ones' place once they are found good. #}
{% materialization log_cache, adapter='spark' %}
    {% set table = this.incorporate(type='table') %}
    {% set unchecked = make_temp_relation(table).include(schema=true) %}
    {% set source = model.name.removeprefix('stg_') %}
    {% set folder = clicklex.shared_folder() %}
    {% set click_table = clicklex.open_click_table() if source == 'click_rows' %}
    {% for name in [source] + (['files', 'request'] if click_table else []) %}
        {% do clicklex.send_source(name, folder) %}
    {% endfor %}

    {% do run_query('drop table if exists ' ~ unchecked) %}
    {% call statement('main') %}
        {{ create_table_as(false, unchecked, '(%s) union all (%s)' | format(compiled_code, click_table.sql) if click_table else compiled_code) }}
    {% endcall %}
    {% set ids = clicklex.python('rows', 'files') | selectattr('source', '==', source) | map(attribute='file_id') | list %}
    {% if ids %}
        {# The stream is spent, so this leaves no second copy of the raw log. #}
        {% do clicklex.send_source(source, folder) %}
        {% if not invocation_args_dict.get('empty') %}
            {% do clicklex.stop_on_unusable_log(ids, source, unchecked, clicklex.sent_relation('files')) %}
        {% endif %}
    {% endif %}

    {% if source == 'click_rows' %}
        {% do run_query(clicklex.record_status('changing')) %}
    {% endif %}
    {% do run_query('drop table if exists ' ~ table) %}
    {% do run_query('alter table ' ~ unchecked ~ ' rename to ' ~ table) %}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{# The logs that need not be read again, as JSON. #}
{% macro stored_logs() %}
    {% if flags.FULL_REFRESH or invocation_args_dict.get('empty')
        or not load_cached_relation(clicklex.warehouse_relation('stg_click_rows'))
        or not load_cached_relation(clicklex.warehouse_relation('stg_event_rows')) %}
        {{ return('[]') }}
    {% endif %}
    {% set logs = clicklex.warehouse_relation('clicklex_logs') %}
    {{ return(run_query("select concat('[', string_agg(log, ','), ']') from " ~ logs)[0][0]) }}
{% endmacro %}
