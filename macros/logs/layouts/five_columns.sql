{# AnonID, Query, QueryTime, ItemRank, ClickURL: a row is one click, or a search that led to none. #}
{% macro five_columns_layout() %}
    {% set skip_reason %}
        case when query != '' and trim(coalesce(url, '')) = '' then 'a search without a click' end
    {% endset %}
    {{ return({'skip_reason': skip_reason}) }}
{% endmacro %}
