{#
    The rows of the logs, kept by file. Those of a file that has changed or gone are deleted, and
    the source serves only files that are new. All of it is one transaction.
#}
{% materialization log_cache, adapter='duckdb' %}
    {% set table = this.incorporate(type='table') %}
    {% set stored_ids = fromjson(clicklex.stored_logs()) | map(attribute='file_id') | sort %}
    {% set logs = "from temp.main.files as log where input = 'clicks' and version is not null" %}
    {% set ids = fromjson(run_query('select to_json(list(file_id)) ' ~ logs)[0][0] or '[]') | sort %}

    {% if ids and ids == stored_ids %}
        {% do store_raw_result('main', message='unchanged', code='unchanged', rows_affected=0) %}
    {% else %}
        {% set kept_ids = stored_ids | select('in', ids) | list %}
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
            {% if is_dry_run or not run_query('select clicklex_has_unread_logs()')[0][0] %}
                {% break %}
            {% endif %}
            {% do run_query('insert into ' ~ table ~ ' ' ~ compiled_code) %}
        {% endfor %}

        {% do run_query('delete from ' ~ clicklex.warehouse_relation('clicklex_logs')) %}
        {% if not is_dry_run %}
            {% do clicklex.stop_on_unusable_log(ids | reject('in', kept_ids) | list) %}
            {% do run_query('insert into ' ~ clicklex.warehouse_relation('clicklex_logs') ~ ' select to_json(log) ' ~ logs) %}
        {% endif %}
        {% set version = local_md5(tojson([ids, compiled_code])) %}
        {% do run_query(clicklex.record_version(version, "'" ~ version ~ "'")) %}
        {% do persist_docs(table, model) %}
        {% do adapter.commit() %}
    {% endif %}

    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{# The logs that need not be read again, as JSON. #}
{% macro stored_logs() %}
    {% set rows = clicklex.warehouse_relation('stg_click_rows') %}
    {% if flags.FULL_REFRESH or invocation_args_dict.get('empty') or not load_cached_relation(rows) %}
        {{ return('[]') }}
    {% endif %}
    {% set logs = clicklex.warehouse_relation('clicklex_logs') %}
    {{ return(run_query("select concat('[', string_agg(log, ','), ']') from " ~ logs)[0][0]) }}
{% endmacro %}
