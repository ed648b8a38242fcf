{{ config(clicklex.merged_on(['previous_word', 'word'], sum=['occurrences'])) }}

-- Each distinct query counts once, so that a few much-repeated ones are not the whole language.

with new_queries as (
    select query from {{ ref('queries') }}
    {% set added_clicks = clicklex.unmerged_clicks() %}
    {% if clicklex.new_logs() is not none %}
        -- A query is new if all its clicks are.
        where (query, clicks) in (select query, sum(clicks) from ({{ added_clicks }}) group by query)
    {% endif %}
),

bigrams as (
    {{ clicklex.bigrams('new_queries', 'query') }}
)

select
    previous_word,
    word,
    count(*) as occurrences
from bigrams
group by previous_word, word
