{# The rules that a row of a log meets, whatever its layout. #}

{# Why a row as it was read cannot be used, or null. #}
{% macro rejection(rank='null') -%}
    {%- set max_query_length = 2000 -%}
    {%- set max_url_length = 16000 -%}
    {%- set max_clicks_in_a_row = 1000000000000 -%}
    case
        when problem is not null then problem
        when length(query) > {{ max_query_length }}
            then 'the query is longer than {{ max_query_length }} characters'
        when length(url) > {{ max_url_length }}
            then 'the URL is longer than {{ max_url_length }} characters'
        -- Totals and searches without a click are skipped later, whatever their numbers.
        when coalesce(query, '') = '' or coalesce(url, '') = '' then null
        when clicks is null then 'the click count is missing or not a whole number'
        when clicks < 0 then 'the click count is negative'
        when clicks > {{ max_clicks_in_a_row }} then 'the click count is over a trillion'
        when {{ rank }} < 0 then 'the rank is missing, negative or not a whole number'
    end
{%- endmacro %}


{# In a `case`: the reasons why a sound row, with its query normalised, holds no click. #}
{% macro when_nothing_to_count(row, normalized_query) -%}
    when {{ row }}.query = '' and {{ row }}.url = '' then 'empty row'
    when {{ row }}.query = '' then 'no query'
    when {{ row }}.url = '' then 'no URL'
    when {{ normalized_query }} = '' then 'no letter or digit in the query'
    when {{ row }}.clicks = 0 then 'no clicks'
{%- endmacro %}


{#
    A query as it was typed, if a log took it from a URL: `caf%C3%A9+noir`. The escapes must spell
    UTF-8 and there must be no space, so `100% wool` and `50%acrylic` stay as they are.
#}
{% macro without_percent_escapes(query) -%}
    {%- set escape = '%(?:[2-7][0-9a-f]|[c-f][0-9a-f](?:%[89ab][0-9a-f])+)' -%}
    case
        when instr({{ query }}, '%') > 0 and instr({{ query }}, ' ') = 0
            and instr({{ clicklex.replace_all(query, '(?i)' ~ escape, '') }}, '%') = 0
            then coalesce({{ clicklex.percent_decode(
                "case when instr(" ~ query ~ ", '%20') > 0 then " ~ query ~ " else replace(" ~ query ~ ", '+', ' ') end"
            ) }}, {{ query }})
        else {{ query }}
    end
{%- endmacro %}


{#
    People paste URLs into a search box. Once the punctuation is gone, a password or a token looks
    like any other word, so their credentials and query strings are cut before that.
#}
{% macro without_url_secrets(query) -%}
    {%- set cut = namespace(sql=query) -%}
    {%- for secret in [
        '(://)[^\\s/]*@',
        '[^\\s/@:]+:[^\\s/]*@([^\\s/@]+\\.\\p{L})',
        '((?:://|\\.\\p{L}{2,}(?::[0-9]+)?/)[^\\s?#;]*)[?#;]\\S+',
        '(\\.\\p{L}{2,}(?::[0-9]+)?)[?#][^\\s=]*=\\S*',
    ] -%}
        {%- set cut.sql = clicklex.replace_all(cut.sql, secret, '\\1') -%}
    {%- endfor -%}
    case when {{ clicklex.matches(query, '@|[?#;]\\S') }} then {{ cut.sql }} else {{ query }} end
{%- endmacro %}
