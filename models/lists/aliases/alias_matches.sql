-- Which runs of a query's words to compare with which entries. A query is paired only with the few entries
-- that its clicks lead to, and with those that an equality join finds, never with the whole list.

{% set max_entries = 3 %}
{% set max_words = 5 %}
{% set max_length = 45 %}
{% set max_slip_zipf = 2 %}
{% set min_title_clicks = 10 %}

with phrase_forms as (
    select * from {{ ref('phrase_forms') }}
),

alias_items as (
    select * from {{ ref('alias_items') }}
    where normalized is not null
),

top_query_clicks as (
    select * from {{ ref('top_query_clicks') }}
),

entry_shares as (
    select
        alias_items.list_name,
        alias_items.normalized,
        top_query_clicks.query,
        bool_or(alias_items.is_telling) as is_telling,
        bool_or(alias_items.is_title) as is_title,
        round(sum(top_query_clicks.share), 6) as share,
        round(sum(top_query_clicks.share * top_query_clicks.query_clicks)) as clicks
    from top_query_clicks
    inner join alias_items on top_query_clicks.url = alias_items.url
    group by all
),

ranked_entries as (
    select *, row_number() over (partition by list_name, query order by share desc, normalized asc) as rank
    from entry_shares
),

-- A query that holds the entry's name needs no alias.
clicked_entries as (
    select
        *,
        -- Any title begins with something, such as its brand, so its short form must be a much clicked query.
        is_telling and (not is_title or (share > 0.5 and clicks >= {{ min_title_clicks }})) as may_be_short
    from ranked_entries
    where rank <= {{ max_entries }} and not {{ clicklex.holds('query', 'normalized') }}
),

catalogued_lists as (
    select distinct list_name from alias_items
    where is_telling
),

-- With a catalogue, spelling alone may suggest an alias: the titles show if it means something else.
catalogued_names as (
    select list_name, normalized, {{ clicklex.squeeze('form') }} as text from phrase_forms
    where list_name in (select catalogued_lists.list_name from catalogued_lists)
),

searched_queries as (
    select query from clicked_entries
    union
    select query from top_query_clicks
    where exists (select 1 from catalogued_names)
),

starts as (
    select query, words, {{ clicklex.count_to(clicklex.size('words')) }} as first_word
    from (select query, {{ clicklex.split('query') }} as words from searched_queries) as split_queries
),

lengths as (
    select
        *,
        {{ clicklex.count_to('least(' ~ max_words ~ ', ' ~ clicklex.size('words') ~ ' - first_word + 1)') }}
            as word_count
    from starts
),

spans as (
    select
        query,
        first_word,
        first_word + word_count - 1 as last_word,
        {{ clicklex.join_slice('words', 'first_word', 'word_count') }} as alias
    from lengths
),

-- A word that no dictionary has is taken for a typo of the log's commonest word within one edit. Two such
-- words meet once each has lost at most one letter.
words as (
    select alias as word, count(*) as occurrences from spans
    where first_word = last_word and length(alias) between 4 and 20 and exists (select 1 from catalogued_names)
    group by alias
),

shortened_words as (
    select word, occurrences, concat(left(word, position - 1), substr(word, position + 1)) as shortened
    from (select *, {{ clicklex.count_to('length(word) + 1') }} as position from words) as positions
),

dictionary as (
    select word from {{ ref('stg_word_frequencies') }}
    where zipf > {{ max_slip_zipf }}
),

neighbours as (
    select
        typed.word,
        meant.word as correction,
        row_number() over (partition by typed.word order by meant.occurrences desc, meant.word asc) as rank
    from shortened_words as typed
    inner join shortened_words as meant on typed.shortened = meant.shortened
    where
        length(typed.word) >= 5
        and typed.occurrences < meant.occurrences
        and typed.word not in (select dictionary.word from dictionary)
),

readings as (
    select *, alias as reading from spans
    union all
    select
        spans.*,
        trim(replace(' ' || spans.alias || ' ', ' ' || slips.alias || ' ', ' ' || neighbours.correction || ' '))
            as reading
    from spans as slips
    inner join neighbours on slips.alias = neighbours.word and neighbours.rank = 1
    inner join spans on slips.query = spans.query and slips.first_word between spans.first_word and spans.last_word
),

matches as (
    select
        clicked_entries.list_name,
        clicked_entries.normalized,
        spans.*,
        clicked_entries.is_title,
        clicked_entries.may_be_short and (spans.alias = spans.query or not clicked_entries.is_title) as may_be_short,
        clicked_entries.share,
        clicked_entries.clicks
    from clicked_entries
    inner join spans on clicked_entries.query = spans.query
    -- A misspelling seldom changes both the start and the end of a name.
    where
        clicked_entries.may_be_short
        or left(spans.alias, 1) = left(clicked_entries.normalized, 1)
        or right(spans.alias, 2) = right(clicked_entries.normalized, 2)
    union all
    select
        catalogued_names.list_name,
        catalogued_names.normalized,
        readings.query,
        readings.first_word,
        readings.last_word,
        readings.alias,
        false as is_title,
        false as may_be_short,
        0 as share,
        0 as clicks
    from catalogued_names
    inner join readings on catalogued_names.text = {{ clicklex.squeeze('readings.reading') }}
    where not {{ clicklex.holds('readings.query', 'catalogued_names.normalized') }}
)

select * from matches
where length(alias) between 2 and {{ max_length }}
