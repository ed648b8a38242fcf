{#
    User Behavior Insights. A click is an event whose action has "click" in its name. Its query is
    its own `user_query` or, failing that, that of the search with its `query_id`.
#}
{% macro ubi_layout() %}
    {% set key = "md5(nullif(query_id, ''))" %}
    {% set is_search = "coalesce(lower(action), '') in ('', 'search') and query != ''" %}
    {% set skip_reason %}
        case when coalesce(lower(action), '') not like '%click%' then 'not a click' end
    {% endset %}
    {{ return({
        'is_search': is_search,
        'skip_reason': skip_reason,
        'page_key': 'case when ' ~ is_search ~ ' then ' ~ key ~ ' end',
        'referrer_key': "case when coalesce(query, '') = '' then " ~ key ~ ' end'
    }) }}
{% endmacro %}
