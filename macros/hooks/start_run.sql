{# Before any model runs. A mistake in an input stops here, with every table as it was. #}
{% macro start_run() %}
    {# dbt must see every `ref` of a hook when it parses. #}
    {% do clicklex.clicks_table_node() %}
    {% if clicklex.is_building() %}
        {% do clicklex.refuse_foreign_tables() %}
        {% do clicklex.ingest() if clicklex.has_plugin() else clicklex.require_ingested_inputs() %}
        {% do clicklex.leave_text_uncompressed() if target.type == 'duckdb' and not clicklex.is_package() %}
        {% do clicklex.create_normalize_function() %}
        {% do clicklex.record_start() %}
    {% endif %}
{% endmacro %}


{# Compressing text takes longer than most models do. `raw` is written by now, and stays compressed. #}
{% macro leave_text_uncompressed() %}
    {% do run_query("set disabled_compression_methods = 'dict_fsst'") %}
{% endmacro %}


{% macro has_plugin() %}
    {{ return(target.type == 'duckdb' and run_query(
        "select 1 from duckdb_functions() where function_name = 'clicklex_ingest'"
    ) | length > 0) }}
{% endmacro %}


{# python/clicklex/ingest/plugin.py has the other side. #}
{% macro ingest() %}
    {% set raw = clicklex.raw_relation('request') %}
    {% set arguments = toyaml({
        'vars': clicklex.named_vars(fromjson(run_query('select clicklex_names()')[0][0])),
        'database': raw.database,
        'schema': raw.schema,
        'folder': adapter.config.project_root if clicklex.is_package() else '.',
        'project': adapter.config.project_root,
        'full_refresh': flags.FULL_REFRESH == true,
    }) %}
    {# A table function's argument runs in the calling thread. In a select list it would block a DuckDB worker. #}
    {% set mistake = run_query('from repeat(clicklex_ingest(' ~ clicklex.literal(arguments) ~ '), 1)')[0][0] %}
    {% do clicklex.stop(mistake) if mistake %}
{% endmacro %}


{# With no plugin, `clicklex ingest` has to come first, and a var could have no effect. #}
{% macro require_ingested_inputs() %}
    {% set raw = clicklex.raw_relation('request') %}
    {% set remedy = (
        'Add `plugins: [{module: clicklex.ingest.plugin}]` to your profile, or run `clicklex ingest --db FILE --schema %s`'
        | format(raw.schema) if target.type == 'duckdb' else 'Run `clicklex ingest --target %s`' | format(target.name)
    ) ~ ' with your inputs and settings before dbt.' %}
    {% set request = run_query('select names from ' ~ raw) if clicklex.exists(raw) else [] %}
    {% if not request | length %}
        {% do clicklex.stop("clicklex's inputs have not been loaded. " ~ remedy) %}
    {% endif %}
    {% set names = fromjson(request[0][0]) %}
    {% set named = clicklex.named_vars(names) | select('in', names) | list %}
    {% set ignored = named | reject('==', 'clicks_table' if clicklex.is_package()) | list %}
    {% if ignored %}
        {% do clicklex.stop('dbt cannot load what these vars name: ' ~ ignored | join(', ') ~ '. ' ~ remedy) %}
    {% elif named and run_query('select 1 from ' ~ clicklex.raw_relation('settings') ~ ' where is_sample') | length %}
        {% do clicklex.stop('clicklex has loaded only its simulated sample. ' ~ remedy) %}
    {% endif %}
{% endmacro %}


{# Before a first run, a table with the name of a model is somebody else's. #}
{% macro refuse_foreign_tables() %}
    {% if not clicklex.exists(clicklex.warehouse_relation('clicklex_builds')) %}
        {% for node in clicklex.our_models() if clicklex.exists(clicklex.warehouse_relation(node.name)) %}
            {% do clicklex.stop(
                node.schema ~ '.' ~ node.alias ~ ' was not made by clicklex, which would replace it.'
                ~ ' Give clicklex a schema or a file of its own.'
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
