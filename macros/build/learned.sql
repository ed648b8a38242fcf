{# The schema `learned` holds what Python produces. Each of its tables has a `fingerprint` column. #}

{% macro learned_relation(name=none) %}
    {% set schema = graph.sources['source.clicklex.learned.combiner_scores'].schema %}
    {{ return(api.Relation.create(clicklex.warehouse_relation('stg_request').database, schema, name)) }}
{% endmacro %}


{% macro create_learned_schema() %}
    {% do run_query('create schema if not exists ' ~ clicklex.learned_relation()) %}
    {% do run_query(
        'create table if not exists ' ~ clicklex.learned_relation('combiner_scores')
        ~ ' (list_name string, normalized string, score double, fingerprint string)'
        ~ (' using parquet' if target.type == 'spark' else '')
    ) %}
{% endmacro %}


{# Once the inputs or settings have changed, what was learned from the old ones goes. #}
{% macro forget_stale_results() %}
    {% if execute and not invocation_args_dict.get('empty') %}
        {% set fingerprint = run_query('select max(fingerprint) from ' ~ this)[0][0] %}
        {% do adapter.dispatch('forget_stale_results', 'clicklex')(fingerprint or '') %}
    {% endif %}
{% endmacro %}


{% macro default__forget_stale_results(fingerprint) %}
    {% set is_stale = "fingerprint != '" ~ fingerprint ~ "'" %}
    {% if clicklex.is_package() %}
        {# The schema may hold tables of the installing project too. Ours bear the last fingerprint. #}
        {% set last = fromjson(clicklex.recorded_versions().get(model.name, {}).content or '{}') or {} %}
        {% set is_stale = is_stale ~ " and fingerprint = '" ~ last.fingerprint ~ "'" %}
    {% endif %}
    {% for row in list_relations_without_caching(clicklex.learned_relation()) %}
        {% set table = clicklex.learned_relation(row[1]) %}
        {% set stale = 'from ' ~ table ~ ' where ' ~ is_stale %}
        {% if adapter.get_columns_in_relation(table) | selectattr('name', '==', 'fingerprint') | selectattr('dtype', '==', 'VARCHAR') | list
            and run_query('select count(*) ' ~ stale)[0][0] %}
            {% do run_query('delete ' ~ stale) %}
            {% do log('Note: learned.' ~ row[1] ~ ' came from other inputs and is now empty.', info=true) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Python writes to the warehouse file. Spark gets the combiner's scores from there. #}
{% macro spark__forget_stale_results(fingerprint) %}
    {% set table = clicklex.learned_relation('combiner_scores') %}
    {% set warehouse = env_var('CLICKLEX_DB', 'clicklex.duckdb') %}
    {% if not clicklex.python('send_scores_to_spark', warehouse, fingerprint, table.render())
        and run_query('select 1 from ' ~ table ~ " where fingerprint != '" ~ fingerprint ~ "' limit 1") | length %}
        {% do run_query('truncate table ' ~ table) %}
    {% endif %}
{% endmacro %}
