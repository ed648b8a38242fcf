-- Step 1. Evidence from the words alone: a phrase of rare words, or of many, is seldom said by chance.

with phrase_forms as (
    select * from {{ ref('phrase_forms') }}
),

word_frequencies as (
    select * from {{ ref('stg_word_frequencies') }}
),

positions as (
    select *, {{ clicklex.count_to(clicklex.word_count('form')) }} as position from phrase_forms
),

form_words as (
    select *, {{ clicklex.element(clicklex.split('form'), 'position') }} as word from positions
),

list_sizes as (
    select list_name, count(*) as entry_count from phrase_forms
    where form = normalized
    group by list_name
),

-- A word that follows others in many entries names their kind, as "diner" does among restaurants.
-- Its uses per billion words are guessed from that, and a short list says little.
generic_words as (
    select
        form_words.list_name,
        form_words.word,
        1e8 * count(*) / (list_sizes.entry_count + 10000) as frequency
    from form_words
    inner join list_sizes on form_words.list_name = list_sizes.list_name
    where form_words.position > 1 and form_words.form = form_words.normalized
    group by form_words.list_name, form_words.word, list_sizes.entry_count
),

-- wordfreq counts "l'hôtel" under "hôtel".
marked_words as (
    select normalized, {{ clicklex.explode(clicklex.split('marked')) }} as marked_word
    from (
        select normalized, {{ clicklex.with_clitics_marked('phrase') }} as marked from {{ ref('list_phrases') }}
    ) as marked_phrases
),

stems as (
    select
        normalized,
        {{ clicklex.unmarked('marked_word') }} as word,
        min({{ clicklex.unmarked(clicklex.after_elision('marked_word')) }}) as stem
    from marked_words
    group by all
),

-- It also counts the words inside text without spaces. Each letter goes to the longest one that covers it.
unspaced as (
    select distinct word from form_words
    where {{ clicklex.matches('word', clicklex.unspaced_letter()) }}
),

known_pieces as (
    select word from word_frequencies
    where {{ clicklex.matches('word', clicklex.unspaced_letter()) }}
),

inner_words as (
    {{ clicklex.find_phrases('known_pieces', 'word', 'unspaced', 'word') }}
),

letters as (
    select *, {{ clicklex.count_to(clicklex.size('its_letters')) }} as position
    from (select word, {{ clicklex.split(clicklex.spaced('word')) }} as its_letters from unspaced) as split_words
),

covers as (
    select
        letters.word,
        coalesce(inner_words.first_word, letters.position) as first_letter,
        coalesce(inner_words.phrase, {{ clicklex.element('letters.its_letters', 'letters.position') }}) as piece,
        row_number() over (
            partition by letters.word, letters.position
            order by inner_words.word_count desc, inner_words.first_word asc, inner_words.phrase asc
        ) as rank
    from letters
    left join inner_words
        on
            letters.word = inner_words.text
            and letters.position between inner_words.first_word and inner_words.first_word + inner_words.word_count - 1
),

pieces as (
    select distinct word, first_letter, piece from covers
    where rank = 1
),

counted_words as (
    select form_words.*, coalesce(pieces.piece, stems.stem, form_words.word) as counted
    from form_words
    left join stems on form_words.normalized = stems.normalized and form_words.word = stems.word
    left join pieces on form_words.word = pieces.word
),

rated_words as (
    select
        form_words.list_name,
        form_words.normalized,
        form_words.form,
        coalesce(word_frequencies.is_name, false) as is_name,
        {{ clicklex.word_zipf('form_words.counted', 'word_frequencies.zipf') }} as language_zipf,
        coalesce(generic_words.frequency, 0) as list_frequency
    from counted_words as form_words
    left join word_frequencies on word_frequencies.word = {{ clicklex.frequency_key('form_words.counted') }}
    left join generic_words on form_words.list_name = generic_words.list_name and form_words.word = generic_words.word
),

-- The list can make a word ten times as frequent at most, so it never makes a rare name an everyday word.
frequencies as (
    select
        *,
        least(log10(power(10, language_zipf) + list_frequency), language_zipf + 1) as zipf
    from rated_words
),

forms as (
    select
        list_name,
        normalized,
        greatest(
            {{ clicklex.specificity('zipf') }},
            case when bool_and(is_name) then {{ clicklex.name_specificity() }} else 0 end
        ) as specificity
    from frequencies
    group by list_name, normalized, form
)

-- "Heat (1995)" is found as "heat", so a phrase is as specific as its least specific form.
select
    list_name,
    normalized,
    min(specificity) as specificity
from forms
group by list_name, normalized
