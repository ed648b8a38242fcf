{# No infinity and no NaN, which DuckDB and Spark both sort above every number. Nulls pass. #}
{% test finite(model, columns) %}
    select *
    from {{ model }}
    where
        {% for column in columns %}
            {{ 'or' if not loop.first }} abs({{ column }}) >= cast('infinity' as double)
        {% endfor %}
{% endtest %}
