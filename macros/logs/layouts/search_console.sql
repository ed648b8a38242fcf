{# Google Search Console: the API's rows, and searchdata_url_impression. Keys repeat, and are summed. #}
{% macro search_console_layout() %}
    {% set skip_reason %}
        case
            when lower(search_type) in ('discover', 'google_news') then 'from a feed, not a search'
            when is_withheld = 1 then 'Google withholds the query'
        end
    {% endset %}
    {{ return({'skip_reason': skip_reason}) }}
{% endmacro %}
