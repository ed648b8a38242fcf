{#
    Why a row of a log cannot be used, or null. The ingest step applies this same macro to files, so it
    calls no other.
#}
{% macro rejection(limits) -%}
    case
        when problem is not null then problem
        -- Bytes are quicker to count than characters, so test them first.
        when bit_length(query) > 8 * {{ limits.query_length }} and length(query) > {{ limits.query_length }}
            then 'the query is longer than {{ limits.query_length }} characters'
        when bit_length(url) > 8 * {{ limits.url_length }} and length(url) > {{ limits.url_length }}
            then 'the URL is longer than {{ limits.url_length }} characters'
        -- Totals and searches without a click are skipped later, whatever their numbers.
        when coalesce(query, '') = '' or coalesce(url, '') = '' then null
        when clicks is null then 'the click count is missing or not a whole number'
        when clicks < 0 then 'the click count is negative'
        when clicks > {{ limits.clicks }} then 'the click count is over a trillion'
        when rank < 0 then 'the rank is missing, negative or not a whole number'
    end
{%- endmacro %}
