{#
    Google Analytics 4, which has no event for a click on a result. One is inferred: a page view
    whose referrer is a page on which the same user searched, in the same session.
#}
{% macro ga4_layout() %}
    {% set skip_reason %}
        case
            when coalesce(action, '') != 'page_view' then 'not a click'
            when coalesce(user_id, '') = '' or happened_at is null then 'no user or no time to link it by'
            when coalesce(referrer, '') = '' then 'not reached from a search'
        end
    {% endset %}
    {{ return({
        'is_search': "action in ('view_search_results', 'search')",
        'skip_reason': skip_reason,
        'page_key': clicklex.ga4_page_key('url'),
        'referrer_key': clicklex.ga4_page_key('referrer')
    }) }}
{% endmacro %}


{# A page within one session. A referrer has no fragment, and GA4 cuts it off after 420 characters. #}
{% macro ga4_page_key(url) -%}
    md5(
        nullif(user_id, '') || ' ' || coalesce(session_id, '') || ' '
        || left({{ clicklex.extract(url, '^[^#]*', 0) }}, 420)
    )
{%- endmacro %}
