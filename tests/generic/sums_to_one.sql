{# The column is a distribution: over the whole table, or for each value of `per`. An empty table passes. #}
{% test sums_to_one(model, column_name, per=none) %}
    select {{ per ~ ', ' if per }}sum({{ column_name }}) as total
    from {{ model }}
    {{ 'group by ' ~ per if per }}
    having count(*) > 0 and abs(coalesce(sum({{ column_name }}), 0) - 1) > 1e-9
{% endtest %}
