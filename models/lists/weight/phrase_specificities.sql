-- Step 1. What a phrase shows by itself: rare words, and more of them, seldom meet by chance.
-- A word's surprise is 9 less its Zipf frequency, and a surprise of 7 gives even odds.

with phrase_forms as (
    select * from {{ ref('phrase_forms') }}
),

word_frequencies as (
    select * from {{ ref('stg_word_frequencies') }}
),

form_words as (
    select *, {{ clicklex.explode(clicklex.split('form')) }} as word from phrase_forms
),

surprises as (
    select
        form_words.list_name,
        form_words.normalized,
        sum(9 - coalesce(word_frequencies.zipf, 0)) as surprise
    from form_words
    left join word_frequencies
        -- The frequencies hold all numbers of one length under its zeros: 1917 is 0000.
        on word_frequencies.word = case
            when length(form_words.word) > 1 then translate(form_words.word, '123456789', '000000000')
            else form_words.word
        end
    group by form_words.list_name, form_words.normalized, form_words.form
)

-- "Heat (1995)" is found as "heat", so a phrase is as specific as its least specific form.
select
    list_name,
    normalized,
    1 / (1 + power(7 / min(surprise), 4)) as specificity
from surprises
group by list_name, normalized
