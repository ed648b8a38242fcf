{# On Spark the sources are tables, which dbt's own process fills from the files. #}

{% macro sent_relation(name) %}
    {{ return(api.Relation.create(schema=target.schema ~ '_clicklex_inputs', identifier=name)) }}
{% endmacro %}


{# The small sources and the reference seeds. A log is sent by the model that rolls it up. #}
{% macro send_inputs() %}
    {% do adapter.create_schema(clicklex.sent_relation('request')) %}
    {% set folder = clicklex.shared_folder() %}
    {% set read = clicklex.selected_models()
        | rejectattr('config.materialized', '==', 'log_cache') | map(attribute='depends_on.nodes') | sum(start=[]) %}
    {% for id in (['source.clicklex.inputs.files'] + read) | unique if id.startswith('source.clicklex.inputs.') %}
        {% do clicklex.send_source(graph.sources[id].name, folder) %}
    {% endfor %}

    {% set seeds = ['character_folds', 'normalization_rules'] %}
    {% for id in read | unique if id.startswith('seed.clicklex.') %}
        {% do seeds.append(graph.nodes[id].name) %}
    {% endfor %}
    {% for name in seeds %}
        {% do clicklex.python('send_seed_to_spark', clicklex.seed_file(name), clicklex.sent_relation(name).render(), folder) %}
    {% endfor %}
{% endmacro %}


{% macro send_source(name, folder) %}
    {% do clicklex.python('send_to_spark', name, clicklex.sent_relation(name).render(), folder) %}
{% endmacro %}


{# A folder that both dbt and Spark can reach, if Spark runs on this machine. #}
{% macro shared_folder() %}
    {% if adapter.config.credentials.method == 'session' %}
        {% set tables = run_query('set spark.sql.warehouse.dir')[0][1] %}
        {% if run_query('set spark.master')[0][1].startswith('local') and tables.startswith('file:') %}
            {{ return(tables.removeprefix('file:') ~ '/clicklex-inputs') }}
        {% endif %}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
