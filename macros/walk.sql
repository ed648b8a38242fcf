{# The similarity that a mined pair needs. docs/method.md explains the value for `auto`. #}
{% macro least_similarity(min_similarity) -%}
    coalesce({{ min_similarity }}, 0.1)
{%- endmacro %}
