{# A number that two groups share if they hold the same texts, in any order. It needs no sort. #}
{% macro bag_key(text) -%}
    {{ adapter.dispatch('bag_key', 'clicklex')(text) }}
{%- endmacro %}

{% macro default__bag_key(text) -%}
    sum(hash({{ text }}))
{%- endmacro %}

{% macro spark__bag_key(text) -%}
    sum(cast(xxhash64({{ text }}) as decimal(20, 0)))
{%- endmacro %}
