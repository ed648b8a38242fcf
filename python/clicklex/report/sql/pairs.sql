-- The mined pairs that may leave the warehouse, most alike first.

select nl_query, keyword_query, round(similarity, 3) as similarity, count(*) over () as total
from query_pairs
where is_shareable
order by query_pairs.similarity desc, nl_query, keyword_query
limit 20000
