{# A reference seed as a relation, straight from its file: `dbt run` needs no `dbt seed` first. #}
{% macro seed_rows(name) -%}
    {{ adapter.dispatch('seed_rows', 'clicklex')(name) }}
{%- endmacro %}

{% macro spark__seed_rows(name) -%}
    {{ clicklex.sent_relation(name) if execute }}
{%- endmacro %}

{% macro default__seed_rows(name) -%}
    read_csv({{ clicklex.literal(clicklex.seed_file(name)) }}, header = true, delim = ',', quote = '"', all_varchar = true)
{%- endmacro %}


{% macro seed_file(name) %}
    {{ return(clicklex.project_folder() ~ '/seeds/reference/' ~ name ~ '.csv') }}
{% endmacro %}


{# Where this project is on disk, also when it is a package of another. #}
{% macro project_folder() -%}
    {{ graph.nodes['seed.clicklex.public_suffixes'].root_path if execute }}
{%- endmacro %}
