{# Call a function of python/clicklex/bridge/calls.py. A user's mistake stops the build. #}
{% macro python(function) %}
    {% if not modules.clicklex %}
        {% do clicklex.stop(
            'clicklex reads its inputs in Python. Install it where dbt is: pip install ' ~ clicklex.project_folder()
        ) %}
    {% endif %}
    {% set answer = modules.clicklex(function, adapter, *varargs) %}
    {% if answer.error %}
        {% do clicklex.stop(answer.error) %}
    {% endif %}
    {{ return(answer.value) }}
{% endmacro %}


{# Stop over a user's mistake. The command line shows only what stands between the rules. #}
{% macro stop(message) %}
    {% do exceptions.raise_compiler_error('\n-----\n' ~ message ~ '\n-----') %}
{% endmacro %}
