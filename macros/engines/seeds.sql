{# A reference seed as a relation. DuckDB reads its file, so `dbt run` needs no `dbt seed` first. #}
{% macro seed_rows(name) -%}
    {{ adapter.dispatch('seed_rows', 'clicklex')(name) }}
{%- endmacro %}

{% macro default__seed_rows(name) -%}
    {{ ref('clicklex', name) }}
{%- endmacro %}

{% macro duckdb__seed_rows(name) -%}
    {%- set path = clicklex.project_folder() ~ '/seeds/reference/' ~ name ~ '.csv' -%}
    read_csv({{ clicklex.literal(path) }}, header = true, delim = ',', quote = '"', all_varchar = true)
{%- endmacro %}


{# Where this project is on disk, also when it is a package of another. #}
{% macro project_folder() -%}
    {{ graph.nodes['seed.clicklex.public_suffixes'].root_path if execute }}
{%- endmacro %}
