{#
    The table `clicklex_versions` has a row for each stored model: a digest of all that it was
    `built_from`, and one of its `content`. A model is built again only if the first has changed.
    Models further down see only the second, so a change that makes no difference stops there.

    The table `clicklex_logs` lists the logs whose rows are in `stg_click_rows` or `stg_event_rows`.
#}

{% macro create_version_records() %}
    {% do run_query(
        'create table if not exists ' ~ clicklex.warehouse_relation('clicklex_versions')
        ~ ' (model string, built_from string, content string, holdings string, built_at timestamp);'
        ~ 'create table if not exists ' ~ clicklex.warehouse_relation('clicklex_logs') ~ ' (log string)'
    ) %}
{% endmacro %}


{% macro record_version(built_from, content, is_served=true, holdings=none) %}
    {% set versions = clicklex.warehouse_relation('clicklex_versions') %}
    delete from {{ versions }} where model = '{{ model.name }}';
    insert into {{ versions }}
    select '{{ model.name }}', '{{ built_from }}', ({{ content }}), '{{ tojson(holdings) }}', current_timestamp;
    {{ clicklex.record_status('changing') if is_served }}
{% endmacro %}


{% macro record_function_version(name, body) %}
    {% set versions = clicklex.warehouse_relation('clicklex_versions') %}
    {% do run_query(
        'delete from %s where model = %r; insert into %s (model, content) values (%r, %r)'
        | format(versions, name, versions, name, local_md5(body))
    ) %}
{% endmacro %}


{# What is on record for the current model and for those that it reads, by name. #}
{% macro recorded_versions() %}
    {% set records %}
        select json_group_object(model, {'built_from': built_from, 'content': content, 'holdings': json(holdings)})
        from (
            select model, built_from, content, holdings from {{ clicklex.warehouse_relation('clicklex_versions') }}
            union all
            select 'inputs.' || source, null, version, null from temp.main.versions
        )
    {% endset %}
    {{ return(fromjson(run_query(records)[0][0] or '{}')) }}
{% endmacro %}


{# A digest of the current model's SQL, its documentation, and the content of all that it reads. #}
{% macro built_from(recorded) %}
    {# A model that is named in such a comment is waited for, and not read. #}
    {% set sql = modules.re.sub('-- depends_on:.*', '', compiled_code) %}
    {% set parts = [sql, model.description, model.columns.values() | map(attribute='description') | list] %}
    {% if clicklex.warehouse_relation('normalize') | string in sql %}
        {% do parts.append(recorded['normalize()'].content) %}
    {% endif %}
    {% do clicklex.add_versions_of_parents(model, sql, recorded, parts) %}
    {{ return(local_md5(tojson(parts))) }}
{% endmacro %}


{% macro add_versions_of_parents(node, sql, recorded, parts) %}
    {% for parent_id in node.depends_on.nodes | sort %}
        {% set parent = graph.nodes.get(parent_id) or graph.sources[parent_id] %}
        {% set name = parent.source_name ~ '.' ~ parent.name if parent.source_name else parent.name %}
        {% if parent.package_name == 'clicklex' and parent.resource_type == 'seed' %}
            {% do parts.append(parent.checksum.checksum) %}
        {% elif parent.package_name == 'clicklex' and parent.config.materialized in ('ephemeral', 'view') %}
            {% do parts.append(parent.raw_code) %}
            {% do clicklex.add_versions_of_parents(parent, sql ~ parent.raw_code, recorded, parts) %}
        {% elif parent.package_name != 'clicklex' or name not in recorded %}
            {# Nothing says whether it has changed, so it is taken to. #}
            {% do parts.append(invocation_id) %}
        {% elif (parent.config.meta or {}).get('holds_settings') %}
            {% for setting, value in (fromjson(recorded[name].content or '{}') or {}).items() if setting in sql %}
                {% do parts.append([setting, value]) %}
            {% endfor %}
        {% elif parent.name in sql %}
            {% do parts.append(recorded[name].content) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A query for the digest of the current model's rows. #}
{% macro content_version(built_from) %}
    {% set most_hashed_rows = 3000000 %}
    {% if config.meta_get('holds_settings') %}
        select to_json(first(stored)) from {{ this }} as stored
    {% elif run_query('select count(*) from ' ~ this)[0][0] > most_hashed_rows %}
        select '{{ built_from }}'
    {% else %}
        select md5(concat(count(*), ' ', sum(hash(hash(stored))), ' ', typeof(first(stored)))) from {{ this }} as stored
    {% endif %}
{% endmacro %}
