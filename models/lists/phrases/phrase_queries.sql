with phrase_forms as (
    select * from {{ ref('phrase_forms') }}
),

queries as (
    select * from {{ ref('queries') }}
),

occurrences as (
    {{ clicklex.find_phrases('phrase_forms', 'form', 'queries', 'query') }}
)

select
    phrase_forms.list_name,
    phrase_forms.normalized,
    occurrences.text as query,
    bool_or(occurrences.text = phrase_forms.form) as is_exact
from occurrences
inner join phrase_forms on occurrences.phrase = phrase_forms.form
group by phrase_forms.list_name, phrase_forms.normalized, occurrences.text
