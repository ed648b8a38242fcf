-- In a log without counts every query of a URL is as likely as any other, so the walk cannot tell
-- "heat director" from "heat cast". So pairs must have the same content words. They are joined
-- on those words, which avoids comparing all of a URL's queries with each other.

with first_steps as (
    select * from {{ ref('walk_first_steps') }}
    where needs_same_words
),

second_steps as (
    select * from {{ ref('walk_second_steps') }}
    where url in (select first_steps.url from first_steps)
),

queries as (
    select * from {{ ref('queries') }}
),

function_words as (
    select phrase from {{ ref('stock_phrases') }}
    where kind in ('opening', 'function')
),

texts as (
    select nl_query as query from first_steps
    union distinct
    select keyword_query as query from second_steps
),

words as (
    select query, {{ clicklex.explode(clicklex.split('query')) }} as word from texts
),

-- So that "directed" meets "director", while "filmed" stays apart from "film".
stems as (
    select
        query,
        left(word, length(word) - case
            when word like '_____%ed' or word like '_____%or' or word like '_____%er' then 2
            when word like '___%s' then 1
            else 0
        end) as stem
    from words
    where word not in (select function_words.phrase from function_words)
),

content_words as (
    select query, {{ clicklex.bag_key('stem') }} as subject from stems
    group by query
),

sought as (
    select first_steps.nl_query, first_steps.url, content_words.subject
    from first_steps
    inner join content_words on first_steps.nl_query = content_words.query
),

targets as (
    select
        second_steps.url,
        content_words.subject,
        second_steps.keyword_query,
        row_number() over (
            partition by second_steps.url, content_words.subject
            order by queries.clicks desc, length(content_words.query) asc, content_words.query asc
        ) as rank
    from content_words
    inner join second_steps on content_words.query = second_steps.keyword_query
    inner join queries on content_words.query = queries.query
    where content_words.subject in (select sought.subject from sought)
)

select distinct
    sought.nl_query,
    targets.keyword_query
from sought
inner join targets on sought.url = targets.url and sought.subject = targets.subject
where targets.rank = 1
