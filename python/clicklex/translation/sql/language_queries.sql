-- The queries that the language model learns from, each once: those of the pairs, and then the
-- log's most clicked. A query that is held out for tuning or testing is not among them.

with candidates as (
    select query, 0 as rank from pair_queries
    union all
    select query, rank from log_queries
    where query not in (select held_out.query from held_out)
)

select query from candidates
group by query
order by min(rank), hash(query), query
limit $most_queries
