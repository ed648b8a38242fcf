-- similarity(n, k) = the sum, over the URLs u that the walk follows from n, of P(u | n) P(k | u).

{% set most_candidates = 20 %}

with first_steps as (
    select * from {{ ref('walk_first_steps') }}
),

second_steps as (
    select * from {{ ref('walk_second_steps') }}
),

queries as (
    select * from {{ ref('queries') }}
),

threshold as (
    select {{ clicklex.least_similarity('min_similarity') }} as least_similarity from {{ ref('settings') }}
),

-- A similarity is a weighted mean of P(k | u), so it reaches the threshold only if one of those
-- does. That, and the cap, leave a hub with a million queries a few candidates at most.
likely_steps as (
    select
        second_steps.*,
        row_number() over (
            partition by second_steps.url order by second_steps.probability desc, second_steps.keyword_query asc
        ) as rank
    from second_steps
    inner join threshold on second_steps.probability >= threshold.least_similarity
),

likely_targets as (
    select
        first_steps.nl_query,
        likely_steps.keyword_query,
        row_number() over (
            partition by first_steps.nl_query
            order by round(sum(first_steps.probability * likely_steps.probability), 12) desc, likely_steps.keyword_query
        ) as rank
    from first_steps
    inner join likely_steps on first_steps.url = likely_steps.url
    where not first_steps.needs_same_words and likely_steps.rank <= {{ most_candidates }}
    group by first_steps.nl_query, likely_steps.keyword_query
),

candidates as (
    select nl_query, keyword_query from likely_targets
    where rank <= {{ most_candidates }}
    union all
    select nl_query, keyword_query from {{ ref('rewordings') }}
),

-- The grouping stops the optimiser from joining the two steps on the URL alone, which is quadratic.
paths as (
    select
        candidates.nl_query,
        candidates.keyword_query,
        first_steps.url,
        max(first_steps.needs_same_words) as has_same_words,
        max(first_steps.probability) as probability
    from candidates
    inner join first_steps on candidates.nl_query = first_steps.nl_query
    group by candidates.nl_query, candidates.keyword_query, first_steps.url
),

similarities as (
    select
        paths.nl_query,
        paths.keyword_query,
        paths.has_same_words,
        -- Rounded, so that floating-point error cannot decide a tie.
        round(sum(paths.probability * second_steps.probability), 12) as similarity
    from paths
    inner join second_steps on paths.url = second_steps.url and paths.keyword_query = second_steps.keyword_query
    group by paths.nl_query, paths.keyword_query, paths.has_same_words
),

ranked as (
    select
        similarities.*,
        queries.is_shareable,
        row_number() over (
            partition by similarities.nl_query
            order by
                -- Rewordings all mean the same, and the one that led to most URLs is the usual one.
                case when similarities.has_same_words then queries.clicks end desc,
                similarities.similarity desc,
                queries.clicks desc,
                similarities.keyword_query asc
        ) as rank
    from similarities
    cross join threshold
    inner join queries on similarities.keyword_query = queries.query
    where similarities.has_same_words or similarities.similarity >= threshold.least_similarity
)

select
    ranked.nl_query,
    ranked.keyword_query,
    ranked.similarity,
    ranked.is_shareable and natural_language_queries.is_shareable as is_shareable
from ranked
inner join {{ ref('natural_language_queries') }} as natural_language_queries
    on ranked.nl_query = natural_language_queries.query
where ranked.rank = 1
