-- An alias's log-odds start from how it was found, fall if it is an ordinary word of the language or of
-- the titles, and move with the clicks of every query that holds it. docs/method.md explains them.

{% set rare_zipf = 2.5 %}

with alias_candidates as (
    select * from {{ ref('alias_candidates') }}
),

alias_items as (
    select * from {{ ref('alias_items') }}
),

top_query_clicks as (
    select * from {{ ref('top_query_clicks') }}
),

-- Several common words seldom follow a name's spelling by chance, so there their penalty is divided.
rules as (
    select rules.* from (
        values
        ('spacing', 'misspelling', 2.5, true),
        ('one edit', 'misspelling', 1.5, true),
        ('more edits', 'misspelling', -0.5, true),
        ('opening', 'short', 0.5, true),
        ('unfinished', 'short', -1.5, false),
        ('part', 'short', -1.5, false),
        ('nickname', 'nickname', -1.5, false)
    ) as rules (rule, kind, log_odds, follows_name)
),

names as (
    select list_name, alias as name, true as is_alias from alias_candidates
    union
    select list_name, form as name, false as is_alias from {{ ref('phrase_forms') }}
    where form like '% %'
    union
    select list_name, name, false as is_alias from alias_candidates
    where is_whole
),

top_queries as (
    select distinct query, query_clicks from top_query_clicks
),

in_queries as (
    {{ clicklex.find_phrases('names', 'name', 'top_queries', 'query', carry=['query_clicks']) }}
),

found as (
    select names.list_name, names.is_alias, in_queries.*
    from in_queries
    inner join names on in_queries.phrase = names.name
),

-- "glacier" inside "glacier bay" says nothing of what it means alone.
mentions as (
    select distinct
        alias_candidates.list_name,
        alias_candidates.normalized,
        found.text as query,
        alias_candidates.alias as mention,
        alias_candidates.name
    from found
    inner join alias_candidates
        on found.list_name = alias_candidates.list_name and found.phrase = alias_candidates.alias
    left join found as longer
        on
            found.list_name = longer.list_name
            and found.text = longer.text
            and not longer.is_alias
            and found.first_word >= longer.first_word
            and found.first_word + found.word_count <= longer.first_word + longer.word_count
    where longer.text is null
),

compared as (
    {{ clicklex.compare_clicks('mentions', 'top_query_clicks', 'alias_items') }}
),

clicks as (
    select
        list_name,
        normalized,
        mention as alias,
        sum(votes) as votes,
        sum(own_votes) as own_votes,
        sum(agreeing_votes) as agreeing_votes,
        sum(describing_votes) as describing_votes
    from compared
    group by all
),

catalogued_lists as (
    select list_name, bool_or(is_title) as is_of_titles from alias_items
    where is_telling
    group by list_name
),

name_uses as (
    select list_name, phrase as name, sum(sqrt(query_clicks)) as votes from found
    group by list_name, phrase
),

clicked_titles as (
    select distinct url, title from top_query_clicks
    where title is not null
),

in_titles as (
    {{ clicklex.find_phrases('alias_candidates', 'alias', 'clicked_titles', 'title', carry=['url']) }}
),

-- A nickname that stands in the titles, even the entry's own, is a word for a thing: "iphone" is not Apple.
titles as (
    select
        alias_candidates.list_name,
        alias_candidates.normalized,
        alias_candidates.alias,
        count(distinct concat(in_titles.first_word, ' ', in_titles.url)) as use_count,
        count(distinct case
            when alias_candidates.rule != 'nickname' and {{ clicklex.confirms(
                'alias_items', 'in_titles.text', 'alias_candidates.normalized', 'in_titles.phrase', 'alias_candidates.name'
            ) }} then in_titles.url
        end) as agreeing_count
    from in_titles
    inner join alias_candidates on in_titles.phrase = alias_candidates.alias
    left join alias_items on alias_candidates.list_name = alias_items.list_name and in_titles.url = alias_items.url
    group by all
),

texts as (
    select new_words as text from alias_candidates
    union
    select name as text from alias_candidates
),

words as (
    select text, {{ clicklex.explode(clicklex.split('text')) }} as word from texts
),

commonness as (
    select
        words.text,
        greatest(0, min(coalesce(frequencies.zipf, 0)) - {{ rare_zipf }}) as penalty,
        count(*) as word_count
    from words
    left join {{ ref('stg_word_frequencies') }} as frequencies on words.word = frequencies.word
    group by words.text
),

evidence as (
    select
        alias_candidates.*,
        -- "rustoleum" is short for Rust-Oleum, and "soda stream" a misspelling of SodaStream.
        case
            when alias_candidates.rule = 'spacing' and length(alias_candidates.alias) < length(alias_candidates.name)
                then 'short'
            else rules.kind
        end as kind,
        clicks.votes,
        round(clicks.own_votes, 6) as own_votes,
        clicks.agreeing_votes / clicks.votes as agreement,
        -- A misspelt short form is as doubtful as that short form too: "metl" is seldom Metal Sales.
        cast(rules.log_odds as double)
        - typed.penalty / case when rules.follows_name then typed.word_count else 1 end
        - case
            when rules.kind = 'misspelling' and not alias_candidates.is_whole
                then 0.5 + meant.penalty / meant.word_count
            when catalogued_lists.list_name is null then meant.penalty / meant.word_count
            else 0
        end as spelling_log_odds,
        coalesce(ln((titles.agreeing_count + 4) / (titles.use_count + 4)), 0) * case
            -- Many clicks show that "rigid" in a query is Ridgid, whatever it is in a title.
            when rules.kind = 'misspelling' or catalogued_lists.is_of_titles then 10 / (10 + clicks.votes) else 1
        end as title_log_odds,
        -- A search engine is apt to fail on a word that does not exist, so unrelated clicks then say little.
        {{ clicklex.agreement_log_odds(
            'clicks.agreeing_votes',
            'clicks.describing_votes',
            'clicks.votes',
            "case when rules.kind = 'misspelling' and typed.penalty = 0 then 0.1 else 0.5 end"
        ) }} as click_log_odds
    from alias_candidates
    inner join rules on alias_candidates.rule = rules.rule
    inner join commonness as typed on alias_candidates.new_words = typed.text
    inner join commonness as meant on alias_candidates.name = meant.text
    inner join clicks
        on
            alias_candidates.list_name = clicks.list_name
            and alias_candidates.normalized = clicks.normalized
            and alias_candidates.alias = clicks.alias
    left join titles
        on
            alias_candidates.list_name = titles.list_name
            and alias_candidates.normalized = titles.normalized
            and alias_candidates.alias = titles.alias
    left join catalogued_lists on alias_candidates.list_name = catalogued_lists.list_name
    left join name_uses on alias_candidates.list_name = name_uses.list_name and alias_candidates.name = name_uses.name
    -- With no catalogue to say which spelling is the right one, it is the commoner.
    where
        catalogued_lists.list_name is not null
        or alias_candidates.rule = 'spacing'
        or round(clicks.votes - name_uses.votes, 6) <= 0
),

judged as (
    select
        *,
        round({{ clicklex.probability('spelling_log_odds + title_log_odds + click_log_odds') }}, 9) as confidence
    from evidence
),

-- An alias has one entry in a list: of those that it may mean, the one whose own items are clicked most.
ranked as (
    select
        *,
        row_number() over (
            partition by list_name, alias
            order by confidence >= 0.5 desc, own_votes desc, confidence desc, normalized asc
        ) as rank
    from judged
)

select
    list_name,
    normalized,
    alias,
    name,
    kind,
    rule,
    votes,
    agreement,
    spelling_log_odds,
    title_log_odds,
    click_log_odds,
    confidence
from ranked
where rank = 1
