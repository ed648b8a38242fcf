select phrase_scores.*
from {{ ref('phrase_scores') }} as phrase_scores
cross join {{ ref('settings') }} as settings
where
    (phrase_scores.status = 'scored') != (phrase_scores.clicks >= greatest(settings.min_clicks, 1))
    or (phrase_scores.status = 'scored') != (phrase_scores.diff_ratio is not null)
    or (phrase_scores.status = 'scored') != (phrase_scores.log_diff_ratio is not null)
