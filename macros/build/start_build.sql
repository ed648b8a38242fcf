{#
    Before any model runs: settle this run's inputs and settings, and check the files. A mistake
    stops here, with every table as it was.
#}
{% macro start_build() %}
    {% do clicklex.clicks_table_node() %}
    {% if not execute or flags.WHICH not in ('run', 'build', 'seed', 'test') %}
        {{ return('') }}
    {% elif clicklex.is_package() and not clicklex.selected_models() %}
        {{ return('') }}
    {% endif %}
    {% do adapter.dispatch('start_build', 'clicklex')(flags.WHICH in ('run', 'build')) %}
{% endmacro %}


{% macro default__start_build(runs_models) %}
    {% do clicklex.stop('clicklex runs on DuckDB and on Spark, not on ' ~ target.type ~ '.') %}
{% endmacro %}


{% macro duckdb__start_build(runs_models) %}
    {% set named = clicklex.named_vars() %}
    {% do clicklex.create_build_record('clicks_table' in named) %}
    {% do clicklex.create_version_records() %}
    {% do clicklex.create_normalize_function() %}
    {% do clicklex.create_learned_schema() %}
    {% if runs_models and not clicklex.copy_folder() %}
        {% do clicklex.open_inputs(named, clicklex.remembered_request(), clicklex.stored_logs()) %}
        {# Inside another project, the connection's limits are that project's to set. #}
        {% if not clicklex.is_package() %}
            {% set limits = clicklex.python('duckdb_limits') %}
            {% do run_query("set memory_limit = '%d bytes'" | format(limits.memory)) %}
            {% do run_query("set threads = least(current_setting('threads'), %d)" | format(limits.threads)) %}
        {% endif %}
    {% endif %}
    {% do adapter.commit() %}
{% endmacro %}


{% macro spark__start_build(runs_models) %}
    {% if runs_models %}
        {% do clicklex.create_build_record(true) %}
        {% do clicklex.open_inputs(clicklex.named_vars(), clicklex.remembered_request(), '[]') %}
        {% do clicklex.send_inputs() %}
        {% do clicklex.create_normalize_function() %}
        {% do clicklex.create_learned_schema() %}
    {% endif %}
{% endmacro %}


{% macro open_inputs(named, remembered, stored_logs) %}
    {% set folder = adapter.config.project_root if clicklex.is_package() else '.' %}
    {% if clicklex.is_package() %}
        {% do clicklex.stop_on_overruled_models() %}
    {% endif %}
    {% set request = clicklex.python('updated_request', remembered, tojson(named), folder) %}
    {% for line in clicklex.python('open_inputs', request, stored_logs, clicklex.project_folder()) %}
        {% do log('clicklex ' ~ line if clicklex.is_package() else line, info=true) %}
    {% endfor %}
    {% if clicklex.is_package() and not request %}
        {% do log('Name your own in dbt_project.yml, under `vars:` and then `clicklex:`.', info=true) %}
    {% endif %}
{% endmacro %}
