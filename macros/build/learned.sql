{# The schema `learned` holds what Python produces. Each of its tables has a `fingerprint` column. #}

{% macro learned_relation(name=none) %}
    {{ return(api.Relation.create(target.get('database'), 'learned', name)) }}
{% endmacro %}


{% macro create_learned_schema() %}
    {% do run_query('create schema if not exists ' ~ clicklex.learned_relation()) %}
    {% do run_query(
        'create table if not exists ' ~ clicklex.learned_relation('combiner_scores')
        ~ ' (list_name string, normalized string, score double, fingerprint string)'
    ) %}
{% endmacro %}


{# Once the inputs or settings have changed, what was learned from the old ones goes. #}
{% macro forget_stale_results() %}
    {% if execute %}
        {% for row in list_relations_without_caching(clicklex.learned_relation()) %}
            {% set table = clicklex.learned_relation(row[1]) %}
            {% set stale = 'from ' ~ table ~ ' where fingerprint != (select fingerprint from ' ~ this ~ ')' %}
            {% if 'fingerprint' in adapter.get_columns_in_relation(table) | map(attribute='name')
                and run_query('select count(*) ' ~ stale)[0][0] %}
                {% do run_query('delete ' ~ stale) %}
                {% do log('Note: learned.' ~ row[1] ~ ' came from other inputs and is now empty.', info=true) %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
