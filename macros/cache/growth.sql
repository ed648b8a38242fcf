{#
    The models that scan `stg_click_rows` add up over logs. So when logs have only been added, such a
    model runs over the new ones alone, and the result is merged in. Its `meta` says how:

        grows: {keys: [query, url], combine: {clicks: '%s + %s'}}
#}

{# In such a model's `where`. It is true of every log, except during a merge. #}
{% macro is_in_new_log(file_id) -%}
    {{ adapter.dispatch('is_in_new_log', 'clicklex')(file_id) }}
{%- endmacro %}

{% macro default__is_in_new_log(file_id) -%}
    true
{%- endmacro %}

{% macro duckdb__is_in_new_log(file_id) -%}
    (getvariable('clicklex_new_logs') is null or list_contains(getvariable('clicklex_new_logs'), {{ file_id }}))
{%- endmacro %}


{#
    What the current model will hold once it is built: which `logs`, and under which `rules`, a digest
    of all else that it is built from. None if it does not grow, or if a parent may be behind the logs.
#}
{% macro holdings(recorded) %}
    {% set made_of_logs = ['stg_click_rows', 'stg_files', 'stg_logs', 'query_spellings'] %}
    {% if not config.meta_get('grows') or invocation_args_dict.get('empty') %}
        {{ return(none) }}
    {% endif %}
    {% set without_logs = dict(recorded) %}
    {% for name in made_of_logs %}
        {% set id = 'model.clicklex.' ~ name %}
        {% if id not in selected_resources %}
            {{ return(none) }}
        {% endif %}
        {% do without_logs.update({name: {'content': graph.nodes[id].raw_code}}) %}
    {% endfor %}
    {% set logs = run_query(
        "select to_json(list(cast(log ->> 'file_id' as bigint))) from " ~ clicklex.warehouse_relation('clicklex_logs')
    )[0][0] %}
    {% set spelling_rules = recorded.query_spellings.holdings.rules if model.name != 'query_spellings' %}
    {{ return({'logs': fromjson(logs or '[]'), 'rules': clicklex.built_from(without_logs) ~ (spelling_rules or '')}) }}
{% endmacro %}


{# The logs to merge in, or none if the table has to be built anew. #}
{% macro added_logs(before, after) %}
    {% if before and after and before.logs and before.rules == after.rules
        and set(before.logs).issubset(after.logs) %}
        {{ return(set(after.logs).difference(before.logs) | list) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro merge_logs(logs) %}
    {% set grows = config.meta_get('grows') %}
    set variable clicklex_new_logs = {{ logs }};
    merge into {{ this }} as held
    using ({{ compiled_code }}) as added
    on {% for key in grows['keys'] %}held.{{ key }} = added.{{ key }}{{ ' and ' if not loop.last }}{% endfor %}
    {% if grows.combine %}
        when matched then update set
        {% for column, formula in grows.combine.items() %}
            {{ column }} = {{ formula | format('held.' ~ column, 'added.' ~ column) }}{{ ',' if not loop.last }}
        {% endfor %}
    {% endif %}
    when not matched then insert;
    reset variable clicklex_new_logs
{% endmacro %}
