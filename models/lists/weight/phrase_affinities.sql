-- Step 4. A phrase's affinity to its list is that of its sites, averaged over its votes.

select
    list_name,
    normalized,
    sum(votes) as votes,
    sum(exact_votes) as exact_votes,
    sum(votes * lift) / sum(votes) as lift,
    sum(votes * affinity) / sum(votes) as affinity
from {{ ref('site_affinities') }}
group by list_name, normalized
