{#
    For the incremental models, which add up over logs. `clicklex_merged_logs` records the logs that each
    holds. If those are all still there and unchanged, only the others are read. If not, it starts again.
#}

{#
    Each log with a version. A model whose rows also depend on other tables names them in `meta.restarts_with`,
    and any change to those gives every log a new version.
#}
{% macro versioned_logs() %}
    select
        file_id,
        concat(
            version
            {%- for name in model.config.meta.get('restarts_with', []) if execute %},
            (select sum(hash(each_row)) from {{ clicklex.warehouse_relation(name) }} as each_row)
            {%- endfor %}
        ) as version
    from {{ clicklex.ref('stg_logs') }} as logs
{% endmacro %}


{# The ids of the logs to add, or none for all. #}
{% macro new_logs() %}
    {% set logs = clicklex.versioned_logs() %}
    {% if not (execute and is_incremental()) %}
        {{ return(none) }}
    {% endif %}
    {% set query %}
        with merged as (
            select version from {{ clicklex.warehouse_relation('clicklex_merged_logs') }}
            where model = '{{ this.identifier }}'
        )
        select to_json(coalesce(list(file_id order by file_id) filter (version not in (from merged)), []))
        from ({{ logs }})
        having count(*) filter (version in (from merged)) = (select nullif(count(*), 0) from merged)
    {% endset %}
    {% set found = run_query(query) %}
    {{ return(fromjson(found[0][0]) if found | length else none) }}
{% endmacro %}


{% macro is_in_new_log(file_id) -%}
    {%- set ids = clicklex.new_logs() -%}
    {{ 'true' if ids is none else '%s in (%s)' | format(file_id, ids | join(', ') or 'null') }}
{%- endmacro %}


{# The clicks that the model has yet to add. A pair of a query and a URL may have several rows. #}
{% macro unmerged_clicks() -%}
    {%- set all_logs, by_log = clicklex.ref('query_url_clicks'), clicklex.ref('click_outcomes') -%}
    select query, url, clicks, anonymized_clicks, anonymous_searches
    {% if clicklex.new_logs() is none -%}
        from {{ all_logs }}
    {%- else -%}
        from {{ by_log }}
        where rejection is null and skip_reason is null and {{ clicklex.is_in_new_log('file_id') }}
    {%- endif %}
{%- endmacro %}


{# The config of a model that is merged on `keys`. Each other column has the aggregate that combines its old and new value. #}
{% macro merged_on(keys, sum=[], min=[], max=[]) %}
    {% set expressions = {} %}
    {% for columns, combined in [(sum, '%s + %s'), (min, 'least(%s, %s)'), (max, 'greatest(%s, %s)')] %}
        {% for column in columns %}
            {% do expressions.update({column: combined | format('DBT_INTERNAL_DEST.' ~ column, 'DBT_INTERNAL_SOURCE.' ~ column)}) %}
        {% endfor %}
    {% endfor %}
    {{ return({'unique_key': keys, 'merge_exclude_columns': keys, 'merge_update_set_expressions': expressions}) }}
{% endmacro %}


{# The two hooks, which run in the model's own transaction. #}
{% macro start_again_if_logs_changed() %}
    {% if clicklex.new_logs() is none and is_incremental() %}
        delete from {{ this }}
    {% endif %}
{% endmacro %}

{% macro record_merged_logs() %}
    {% if target.type == 'duckdb' %}
        {% set merged = clicklex.warehouse_relation('clicklex_merged_logs') %}
        delete from {{ merged }} where model = '{{ this.identifier }}';
        insert into {{ merged }} select '{{ this.identifier }}', * from ({{ clicklex.versioned_logs() }})
    {% endif %}
{% endmacro %}
