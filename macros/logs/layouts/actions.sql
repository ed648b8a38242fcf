{# Any table of events with a query, a target and an action, of which only some are clicks. #}
{% macro actions_layout() %}
    {% set skip_reason %}
        case
            when action != '' and lower(action) not like '%click%' then 'not a click'
            when {{ clicklex.matches('lower(action)', '(?:^|[^a-z])(?:no|not|non|un|zero|without)[^a-z]*click') }}
                then 'not a click'
        end
    {% endset %}
    {{ return({'skip_reason': skip_reason}) }}
{% endmacro %}
