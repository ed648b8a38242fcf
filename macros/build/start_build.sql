{#
    Before any model runs: settle this run's inputs and settings, and check the files. A mistake
    stops here, with every table as it was.
#}
{% macro start_build() %}
    {% if execute and flags.WHICH in ('run', 'build', 'seed', 'test') %}
        {% do clicklex.create_build_record() %}
        {% do clicklex.create_version_records() %}
        {% if flags.WHICH in ('run', 'build') %}
            {% do clicklex.open_inputs() %}
        {% endif %}
        {% do clicklex.create_normalize_function() %}
        {% do clicklex.create_learned_schema() %}
        {% do adapter.commit() %}
    {% endif %}
{% endmacro %}


{% macro open_inputs() %}
    {% set arguments = [
        clicklex.remembered_request(), clicklex.stored_logs(), tojson(clicklex.named_vars()), clicklex.project_folder()
    ] %}
    {% set call %}
        select clicklex_open_inputs(
            {% for argument in arguments %}{{ clicklex.literal(argument) }}{{ ',' if not loop.last }}{% endfor %}
        )
    {% endset %}
    {% set answer = fromjson(run_query(call)[0][0]) %}
    {% if answer.error %}
        {% do clicklex.stop(answer.error) %}
    {% endif %}
    {% for line in answer.lines %}
        {% do log(line, info=true) %}
    {% endfor %}
    {# Inside another project, the connection's limits are that project's to set. #}
    {% if project_name == 'clicklex' %}
        {% do run_query("set memory_limit = '%d bytes'" | format(answer.limits.memory)) %}
        {% do run_query("set threads = least(current_setting('threads'), %d)" | format(answer.limits.threads)) %}
    {% endif %}
{% endmacro %}


{# The vars that this run names. Those of the command line are taken as typed, never as Jinja. #}
{% macro named_vars() %}
    {% set typed = invocation_args_dict.get('vars') or {} %}
    {% set ours = fromjson(run_query('select clicklex_var_names()')[0][0]) %}
    {% set named = {} %}
    {% for name in ours if name not in typed and var(name, none) is not none %}
        {% do named.update({name: var(name)}) %}
    {% endfor %}
    {# Inside another project, a var that we do not know is theirs, and no mistake. #}
    {% for name, value in typed.items() if name in ours or project_name == 'clicklex' %}
        {% do named.update({name: value if value is none or value is iterable else value | string}) %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}


{# Stop over a user's mistake. The command line shows only what stands between the rules. #}
{% macro stop(message) %}
    {% do exceptions.raise_compiler_error('\n-----\n' ~ message ~ '\n-----') %}
{% endmacro %}
