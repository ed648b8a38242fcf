{# Labels typed in several letter cases are one label. Maps each spelling to the commonest. #}
{% macro usual_spellings(relation, label) -%}
    select
        {{ label }} as spelling,
        first_value({{ label }}) over (
            partition by {{ clicklex.lower(label) }} order by count(*) desc, {{ label }} desc
        ) as usual_spelling
    from {{ relation }}
    group by {{ label }}
{%- endmacro %}
