-- In a log without counts every query of a URL is as likely as any other, so the walk cannot tell
-- "heat director" from "heat cast". There, the words decide. Equal keys are joined, never all
-- the queries of a URL with each other.

{% set stem_length = 5 %}

with first_steps as (
    select * from {{ ref('walk_first_steps') }}
    where needs_same_words
),

second_steps as (
    select * from {{ ref('walk_second_steps') }}
    where url in (select first_steps.url from first_steps)
),

stock_phrases as (
    select * from {{ ref('stock_phrases') }}
),

texts as (
    select nl_query as query from first_steps
    union distinct
    select keyword_query as query from second_steps
),

words as (
    select query, {{ clicklex.explode(clicklex.split('query')) }} as word from texts
),

-- A word's first letters, less a plural's s, so that "directed" meets "directors".
stems as (
    select
        query,
        left(case when word like '___%s' then left(word, length(word) - 1) else word end, {{ stem_length }}) as stem
    from words
    where word not in (select stock_phrases.phrase from stock_phrases)
),

subjects as (
    select query, {{ clicklex.sorted_set('stem') }} as subject from stems
    group by query
),

targets as (
    select
        second_steps.url,
        subjects.subject,
        second_steps.keyword_query,
        row_number() over (
            partition by second_steps.url, subjects.subject
            order by second_steps.probability desc, length(subjects.query) asc, subjects.query asc
        ) as rank
    from second_steps
    inner join subjects on second_steps.keyword_query = subjects.query
)

select distinct
    first_steps.nl_query,
    targets.keyword_query
from first_steps
inner join subjects on first_steps.nl_query = subjects.query
inner join targets on first_steps.url = targets.url and subjects.subject = targets.subject
where targets.rank = 1
