{# A table that is left as it is while nothing that it is built from has changed. #}
{% materialization cached_table, adapter='duckdb' %}
    {% if clicklex.copy_folder() %}
        {{ return(clicklex.copy_from_spark()) }}
    {% endif %}
    {% do clicklex.serve_sources() %}
    {% set table = this.incorporate(type='table') %}
    {% set stored = load_cached_relation(this) %}
    {% set recorded = clicklex.recorded_versions() %}
    {% set before = recorded.get(model.name, {}) if stored and not should_full_refresh() else {} %}
    {% set built_from = clicklex.built_from(recorded) %}

    {% if built_from == before.built_from %}
        {% do store_raw_result('main', message='unchanged', code='unchanged', rows_affected=0) %}
    {% else %}
        {{ run_hooks(pre_hooks) }}
        {% if stored and not stored.is_table %}
            {% do adapter.drop_relation(stored) %}
        {% endif %}
        {% set holdings = clicklex.holdings(recorded) %}
        {% set added_logs = clicklex.added_logs(before.holdings, holdings) %}
        {% call statement('main') %}
            {% if added_logs %}
                {{ clicklex.merge_logs(added_logs) }}
            {% else %}
                create or replace table {{ table }} as (
                    {{ compiled_code }}
                )
            {% endif %}
        {% endcall %}
        {{ run_hooks(post_hooks) }}
        {% do run_query(clicklex.comments() ~ clicklex.record_version(built_from, clicklex.content_version(built_from), holdings=holdings)) %}
        {% do adapter.commit() %}
    {% endif %}

    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{# Spark builds every table every time. #}
{% materialization cached_table, adapter='spark' %}
    {% do clicklex.python('request') %}
    {{ return(dbt.materialization_table_spark()) }}
{% endmaterialization %}


{# Our own profile has a plugin for this. Another project's models never see the sources. #}
{% macro serve_sources() %}
    {% if clicklex.is_package() %}
        {% do clicklex.python('serve_to_duckdb') %}
    {% endif %}
{% endmacro %}


{# As dbt's `persist_docs`, without its look at the catalogue, which costs more than a small model. #}
{% macro comments() %}
    comment on table {{ this }} is {{ clicklex.literal(model.description) }};
    {% for name, column in model.columns.items() %}
        comment on column {{ this }}.{{ adapter.quote(name) }} is {{ clicklex.literal(column.description) }};
    {% endfor %}
{% endmacro %}
