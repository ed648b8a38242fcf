{#
    `clicklex build --target spark` ends by copying the results to the warehouse file, where the
    other commands read them. `export_results` writes them to a folder as JSON Lines. A run on
    DuckDB then takes each table from there, and makes its views and functions as always.
#}

{% macro export_results(folder, most_rows) %}
    {% if target.type != 'spark' %}
        {% do clicklex.stop('The target ' ~ target.name ~ ' is no Spark. For DuckDB, name the file with --db alone.') %}
    {% endif %}
    {% set record = clicklex.warehouse_relation('clicklex_builds') %}
    {% set has_schema = record.schema in list_schemas(none).columns[0].values() %}
    {% set tables = run_query('show tables in ' ~ record.schema).columns[1].values() if has_schema else [] %}
    {% if record.identifier not in tables or run_query('select max_by(status, sequence) from ' ~ record)[0][0] != 'complete' %}
        {% do clicklex.stop('The schema ' ~ record.schema ~ ' on Spark holds no complete build of clicklex.') %}
    {% endif %}

    {% set models = clicklex.our_models() | rejectattr('config.materialized', '==', 'view') | map(attribute='name') | list %}
    {% for name in models if name not in tables %}
        {% do clicklex.stop('Spark has no table ' ~ name ~ '. Build there with this version of clicklex.') %}
    {% endfor %}
    {% set counts %}
        {% for name in models %}
            select '{{ name }}', count(*) from {{ clicklex.warehouse_relation(name) }} {{ 'union all' if not loop.last }}
        {% endfor %}
    {% endset %}

    {% set is_local = clicklex.shared_folder() is not none %}
    {% set always_whole = ['stg_pairs', 'translation_pairs', 'background_distribution'] %}
    {% set cut, left = [], [] %}
    {% for name, row_count in run_query(counts).rows | sort(attribute=0) if row_count %}
        {% set columns = graph.nodes['model.clicklex.' ~ name].columns %}
        {% set query = ['query', 'nl_query'] | select('in', columns) | list | first %}
        {% set rows = 'select * from ' ~ clicklex.warehouse_relation(name) %}
        {% set is_too_large = row_count > most_rows and name not in always_whole %}
        {% if is_too_large and query %}
            {% do cut.append(name) %}
            {% set row_count = most_rows %}
            {% set rows = rows ~ ' where ' ~ query ~ ' in (' ~ clicklex.most_clicked_queries(most_rows // 5) ~ ')' %}
        {% elif is_too_large and graph.nodes['model.clicklex.' ~ name].fqn[1] in ('clicks', 'rewriting') %}
            {% do left.append(name) %}
            {% continue %}
        {% endif %}
        {% do clicklex.export_rows(rows, row_count, folder ~ '/' ~ name, is_local) %}
    {% endfor %}
    {% do clicklex.export_rows('select * from ' ~ record, 1, folder ~ '/clicklex_builds', is_local) %}

    {% if cut %}
        {% do log(
            'Note: The warehouse file has only the {:,} most clicked queries of {}. Scores come from all of them.'
            .format(most_rows // 5, cut | join(', ')), info=true
        ) %}
    {% endif %}
    {% if left %}
        {% do log('Note: Too large to copy from Spark, and empty in the warehouse file: ' ~ left | join(', ') ~ '.', info=true) %}
    {% endif %}
{% endmacro %}


{% macro most_clicked_queries(count) %}
    select query from {{ clicklex.warehouse_relation('queries') }} order by clicks desc, query limit {{ count }}
{% endmacro %}


{% macro export_rows(rows, row_count, folder, is_local) %}
    {% if is_local %}
        {% do run_query('insert overwrite directory ' ~ clicklex.literal('file:' ~ folder) ~ ' using json ' ~ rows) %}
    {% else %}
        {# dbt's connection gives a result all at once, so ask for a part at a time. #}
        {% set part_count = row_count // 1000000 + 1 %}
        {% for part in range(part_count | int) %}
            {% set query %}
                select line from (select to_json(struct(*)) as line from ({{ rows }}))
                where pmod(xxhash64(line), {{ part_count }}) = {{ part }}
            {% endset %}
            {% do clicklex.python('fetch_lines', query, folder ~ '/part-' ~ part ~ '.json') %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro copy_folder() %}
    {{ return(env_var('CLICKLEX_COPY_FROM', '') if target.type == 'duckdb' else '') }}
{% endmacro %}


{% macro copied_files(name) %}
    {% set folder = modules.re.sub('[*?[]', '[\\g<0>]', clicklex.copy_folder()) %}
    {{ return(clicklex.literal(folder ~ '/' ~ name ~ '/part-*.json')) }}
{% endmacro %}


{# The inputs and settings of the build that is being copied, if one is. #}
{% macro copied_request() %}
    {% if clicklex.copy_folder() %}
        {{ return(run_query(
            'select max_by(request, sequence) from read_ndjson(' ~ clicklex.copied_files('clicklex_builds')
            ~ ", columns = {request: 'string', sequence: 'bigint'})"
        )[0][0]) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# In place of a materialization. The model's own SQL gives the columns their types. #}
{% macro copy_from_spark() %}
    {% set table = this.incorporate(type='table') %}
    {% set stored = load_cached_relation(this) %}
    {% if stored and not stored.is_table %}
        {% do adapter.drop_relation(stored) %}
    {% endif %}
    {% call statement('main') %}
        create or replace table {{ table }} as select * from ({{ compiled_code }}) limit 0
    {% endcall %}
    {% set files = clicklex.copied_files(model.name) %}
    {% if run_query('from glob(' ~ files ~ ')') | length %}
        {% set insert %}
            insert into {{ table }} from read_ndjson({{ files }}, hive_partitioning = false, columns = {
                {% for column in run_query('describe ' ~ table) %}'{{ column[0] }}': '{{ column[1] }}',{% endfor %}
            })
        {% endset %}
        {% do run_query(insert) %}
    {% endif %}
    {% do persist_docs(table, model) %}
    {{ run_hooks(post_hooks) }}
    {# A later build on DuckDB takes none of this for its own work. #}
    {% do run_query(clicklex.record_version('spark', "'{}'")) %}
    {% do run_query('delete from ' ~ clicklex.warehouse_relation('clicklex_logs')) if config.get('materialized') == 'log_cache' %}
    {% do adapter.commit() %}
    {{ return({'relations': [table]}) }}
{% endmacro %}
