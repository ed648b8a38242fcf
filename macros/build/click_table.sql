{#
    List `clicks_table` among the logs, under a digest of its rows, and answer with its `file_id` and
    the current model's SQL over it. So it gets a file's checks, and is rolled up only if it changed.
#}
{% macro open_click_table() %}
    {% set parts = clicklex.python('click_table_name') %}
    {% if not parts %}
        {{ return(none) }}
    {% endif %}
    {% set table = clicklex.click_table_relation(parts) %}
    {% set columns = clicklex.python('click_table_columns', table) %}

    {% set values = {'clicks': '1'} %}
    {% for name, column in columns.items() %}
        {% set text = 'cast(' ~ adapter.quote(column) ~ ' as string)' %}
        {% do values.update({name: clicklex.whole_number(text) if 'clicks' in name else text}) %}
    {% endfor %}
    {% set content = run_query(
        'select ' ~ adapter.dispatch('rows_digest', 'clicklex')(values.values() | list) ~ ' from ' ~ table
    )[0][0] %}
    {% set file_id = clicklex.python('add_click_table', columns, content) %}

    {% do values.update({'file_id': file_id, 'line': adapter.dispatch('serial_number', 'clicklex')()}) %}
    {% set rows -%}
        (select
        {%- for name, type in clicklex.python('source_columns', 'click_rows').items() %}
            cast({{ values.get(name, 'null') }} as {{ type }}) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
        from {{ table }})
    {%- endset %}
    {{ return({'file_id': file_id, 'sql': compiled_code | replace(source('inputs', 'click_rows').render(), rows)}) }}
{% endmacro %}


{# A name that is not whole is completed from the target, as a model's would be. #}
{% macro click_table_relation(parts) %}
    {% set whole = ([target.get('database'), target.schema][:3 - parts | length] + parts) | select | list %}
    {% for node in clicklex.our_models() if [node.schema, node.alias] | map('lower') | list == whole[-2:] | map('lower') | list
        and (whole | length < 3 or node.database == whole[0]) %}
        {% do clicklex.stop(parts | join('.') ~ ': clicklex builds this table, so it cannot be its log. Name a copy.') %}
    {% endfor %}
    {% set quoted = [] %}
    {% for part in whole %}
        {% do quoted.append(adapter.quote(part)) %}
    {% endfor %}
    {{ return(quoted | join('.')) }}
{% endmacro %}


{# A count as a number, or null if it is not whole. As in a file, true and false are 1 and 0. #}
{% macro whole_number(text) -%}
    case
        when lower({{ text }}) = 'true' then 1
        when lower({{ text }}) = 'false' then 0
        when try_cast({{ text }} as double) % 1 = 0
            then cast(greatest(least(try_cast({{ text }} as double), 1e18), -1e18) as bigint)
    end
{%- endmacro %}


{# An aggregate that is the same for the same rows, in any order. #}
{% macro default__rows_digest(values) -%}
    concat(count(*), ' ', sum(hash(hash(row({{ values | join(', ') }})))))
{%- endmacro %}

{% macro spark__rows_digest(values) -%}
    concat_ws(' ', count(*), sum(cast(xxhash64(
        {%- for value in values %}{{ value }}, ({{ value }}) is null{{ ', ' if not loop.last }}{% endfor -%}
    ) as decimal(38, 0))))
{%- endmacro %}


{% macro default__serial_number() -%}
    row_number() over ()
{%- endmacro %}

{% macro spark__serial_number() -%}
    monotonically_increasing_id() + 1
{%- endmacro %}
