{# What keeps clicklex and a project that installs it out of each other's way. #}

{% macro is_package() %}
    {{ return(project_name != 'clicklex') }}
{% endmacro %}


{# dbt looks in the installing project first, which may well have a `queries` of its own. #}
{% macro ref() %}
    {{ return(builtins.ref('clicklex', varargs[-1])) }}
{% endmacro %}


{% macro our_models() %}
    {{ return(graph.nodes.values()
        | selectattr('resource_type', '==', 'model')
        | selectattr('package_name', '==', 'clicklex')
        | rejectattr('config.materialized', '==', 'ephemeral') | list) }}
{% endmacro %}


{% macro selected_models() %}
    {{ return(clicklex.our_models() | selectattr('unique_id', 'in', selected_resources) | list) }}
{% endmacro %}


{# A model, or a table or function beside the models, in whatever schema they were given. #}
{% macro warehouse_relation(name) %}
    {% set nodes = graph.get('nodes', {}) %}
    {% set node = nodes.get('model.clicklex.' ~ name) %}
    {% set home = node or nodes.get('model.clicklex.stg_request') or target %}
    {{ return(api.Relation.create(home.get('database'), home.schema, node.alias if node else name)) }}
{% endmacro %}


{# The vars that this run names. Those of the command line are taken as typed, never as Jinja. #}
{% macro named_vars() %}
    {% set typed = invocation_args_dict.get('vars') or {} %}
    {% set ours = clicklex.python('var_names') %}
    {% set named = {} %}
    {% if clicklex.is_package() %}
        {# A var that is not marked as ours is theirs, even if it is called `language`. #}
        {% for name, value in (var('clicklex', none) or {}).items() if name != 'clicks_table' %}
            {% do named.update({name: clicklex.rendered(value)}) %}
        {% endfor %}
        {% for name in ours if 'clicklex_' ~ name in typed %}
            {% do named.update({name: typed['clicklex_' ~ name]}) %}
        {% endfor %}
        {% if clicklex.named_clicks_table() is not none %}
            {% do named.update({'clicks_table': clicklex.clicks_table_node() or clicklex.named_clicks_table()}) %}
        {% endif %}
    {% else %}
        {% for name in ours if name not in typed and var(name, none) is not none %}
            {% do named.update({name: var(name)}) %}
        {% endfor %}
        {% do named.update(typed) %}
    {% endif %}
    {% for name, value in named.items() if value is not none and value is not iterable %}
        {% do named.update({name: value | string}) %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}


{# As `var` would give it, so that a path may come from `env_var`. #}
{% macro rendered(value) %}
    {% if value is string %}
        {{ return(render(value)) }}
    {% elif value is sequence and value is not mapping %}
        {% set items = [] %}
        {% for item in value %}
            {% do items.append(clicklex.rendered(item)) %}
        {% endfor %}
        {{ return(items) }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro named_clicks_table() %}
    {% set typed = invocation_args_dict.get('vars') or {} %}
    {{ return(typed.get('clicklex_clicks_table', (var('clicklex', none) or {}).get('clicks_table'))) }}
{% endmacro %}


{#
    The relation of the installing project's model or source that `clicks_table` names, as text.
    Calling this makes the caller depend on it.
#}
{% macro clicks_table_node() %}
    {% set text = clicklex.named_clicks_table() if clicklex.is_package() %}
    {% if text is not string or text.strip().lower() == 'none' %}
        {{ return('') }}
    {% endif %}
    {% set call = modules.re.fullmatch('[{\\s]*(ref|source)\\s*\\((.+)\\)[}\\s]*', text) %}
    {% set names = modules.re.findall('[\'"]([^\'"]+)[\'"]', call[2]) if call else [text.strip()] %}
    {% if call and call[1] == 'source' %}
        {{ return(source(*names).render()) }}
    {% elif call or modules.re.fullmatch('\\w+', names[0]) %}
        {{ return(builtins.ref(*([project_name] + names)[-2:]).render()) }}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{# dbt lets the installing project overrule much of a package, sometimes without meaning to. #}
{% macro stop_on_overruled_models() %}
    {% if graph.nodes['model.clicklex.stg_click_rows'].config.materialized != 'log_cache' %}
        {% do clicklex.stop(
            "This project's `+materialized` reaches clicklex's models. In dbt_project.yml, move it under `"
            ~ project_name ~ ':`.'
        ) %}
    {% endif %}
    {% for node in clicklex.our_models() if node.name != 'stg_click_rows' %}
        {% for parent_id in node.depends_on.nodes if parent_id.split('.')[1] != 'clicklex' %}
            {% do clicklex.stop(parent_id ~ " hides clicklex's source of that name. Rename it.") %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
