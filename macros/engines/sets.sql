{# A group's distinct texts, sorted and joined by spaces: the same for the same set. #}
{% macro sorted_set(text) -%}
    {{ adapter.dispatch('sorted_set', 'clicklex')(text) }}
{%- endmacro %}

{% macro default__sorted_set(text) -%}
    array_to_string(list_sort(list_distinct(list({{ text }}))), ' ')
{%- endmacro %}

{% macro spark__sorted_set(text) -%}
    array_join(array_sort(collect_set({{ text }})), ' ')
{%- endmacro %}
