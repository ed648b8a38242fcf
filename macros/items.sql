{#
    An item's key or URL without what varies between exports: letter case, the scheme, www, a fragment,
    tracking parameters, slashes at either end, and the zeros that a spreadsheet adds to a number or drops.
#}
{% macro loose_key(key) -%}
    {%- set tracking = '(?:utm_[a-z]+|gclid|gbraid|wbraid|fbclid|msclkid|srsltid)=[^&#]*' -%}
    {%- set text = namespace(sql=clicklex.lower(key)) -%}
    {%- for pattern, replacement in [
        ('^(?:https?:)?/*(?:www\\.)?|#[^?]*$', ''),
        ('\\b' ~ tracking ~ '&?', ''),
        ('/*[?&]*$|/+(\\?)', '\\1'),
        ('^0*([0-9]+)(?:\\.0+)?$', '\\1'),
    ] -%}
        {%- set text.sql = clicklex.replace_all(text.sql, pattern, replacement) -%}
    {%- endfor -%}
    case when {{ clicklex.matches(key, '^[1-9a-z][0-9a-z_-]*$') }} then {{ key }} else {{ text.sql }} end
{%- endmacro %}


{# What follows the host in a loose key, or null if it has no host or nothing after it. #}
{% macro key_path(loose_key) -%}
    nullif({{ clicklex.extract(loose_key, '^[^/?]+\\.[^/?]+/(.+)') }}, '')
{%- endmacro %}


{# The clicks of a relation of `query, clicks` by item, in the shape of top_query_clicks. #}
{% macro item_clicks(queries) -%}
    select
        clicks.query,
        wanted.clicks as query_clicks,
        coalesce(url_items.item, clicks.url) as url,
        catalog_items.normalized as title,
        catalog_items.url is not null as is_known,
        sum(clicks.clicks / cast(wanted.clicks as double)) as share
    from {{ ref('query_url_clicks') }} as clicks
    inner join {{ queries }} as wanted on clicks.query = wanted.query
    left join {{ ref('url_items') }} as url_items on clicks.url = url_items.url
    left join {{ ref('catalog_items') }} as catalog_items
        on coalesce(url_items.item, clicks.url) = catalog_items.url
    group by all
{%- endmacro %}


{#
    Whether an item confirms a mention of an entry. Its value may be longer than the name, as Delta Breez
    is for "delta". An item with no value for the list's attribute goes by how its title begins.
#}
{% macro confirms(item, title, normalized, mention, name) -%}
    coalesce(
        {{ item }}.normalized = {{ normalized }}
        or {{ clicklex.holds(item ~ '.value', name) }}
        or ({{ item }}.value = '' and {{ clicklex.opens(title, mention) }}),
        false
    )
{%- endmacro %}


{#
    Where the clicks of each mention's query went. `mentions` has `list_name, normalized, query, mention`,
    and `name`: the part of the entry's name that the mention stands for. `clicks` is like top_query_clicks,
    and `items` like list_items. A query has as many votes as the square root of its clicks. Of them,

    known_votes       are on items that have a title or a category, or are in the catalogue
    own_votes         are on the entry's own items
    agreeing_votes    are on items that confirm the mention
    describing_votes  are on other items with the mention in their title, where it is an ordinary word
#}
{% macro compare_clicks(mentions, clicks, items, carry=[]) -%}
    {%- set columns = ['list_name', 'normalized', 'query', 'mention', 'name'] + carry -%}
    select
        {{ columns | join(', ') }},
        query_clicks,
        sum(votes) as votes,
        sum(case when is_known then votes else 0 end) as known_votes,
        sum(case when is_own then votes else 0 end) as own_votes,
        sum(case when agrees then votes else 0 end) as agreeing_votes,
        sum(case when is_in_title and not agrees then votes else 0 end) as describing_votes
    from (
        select
            {% for column in columns %}mentions.{{ column }}, {% endfor %}
            clicks.query_clicks,
            clicks.url,
            clicks.is_known,
            clicks.share * sqrt(clicks.query_clicks) as votes,
            bool_or(items.normalized = mentions.normalized) as is_own,
            bool_or({{ clicklex.confirms(
                'items', 'clicks.title', 'mentions.normalized', 'mentions.mention', 'mentions.name'
            ) }}) as agrees,
            bool_or({{ clicklex.holds('clicks.title', 'mentions.mention') }}) as is_in_title
        from {{ mentions }} as mentions
        inner join {{ clicks }} as clicks on mentions.query = clicks.query
        left join {{ items }} as items on mentions.list_name = items.list_name and clicks.url = items.url
        group by all
    ) as compared
    group by all
{%- endmacro %}


{#
    The evidence in such votes, as log-odds. Half a vote on each side shrinks thin evidence toward 0. A vote on an
    unrelated item counts for less than one that describes: the search engine may just have failed.
#}
{% macro agreement_log_odds(agreeing, describing, votes, unrelated=0.2) -%}
    ln(({{ agreeing }} + 0.5) / (
        {{ describing }} + {{ unrelated }} * greatest(0, {{ votes }} - {{ agreeing }} - {{ describing }}) + 0.5
    ))
{%- endmacro %}


{#
    The same for an entry. Clicks on items that nothing is known of can weaken the evidence for it, but are
    no evidence against it: the catalogue may be incomplete.
#}
{% macro entry_log_odds(agreeing, describing, known_votes, votes) -%}
    least(
        {{ clicklex.agreement_log_odds(agreeing, describing, known_votes) }},
        greatest(0, {{ clicklex.agreement_log_odds(agreeing, describing, votes) }})
    )
{%- endmacro %}
