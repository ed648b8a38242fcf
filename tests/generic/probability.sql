{# Every value is from 0 to 1: never null, and never NaN. #}
{% test probability(model, column_name) %}
    select *
    from {{ model }}
    where {{ column_name }} is null or {{ column_name }} not between 0 and 1
{% endtest %}
