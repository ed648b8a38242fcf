-- Each run of words is compared with the entry's name and its prefixes. Of overlapping runs, the best match is kept.

{% set max_words = 5 %}
{% set max_length = 45 %}
{% set min_nickname_clicks = 20 %}
{% set numeral = '\\b[ivx]+$|[0-9]+' %}

with phrase_forms as (
    select * from {{ ref('phrase_forms') }}
),

alias_matches as (
    select * from {{ ref('alias_matches') }}
),

openings as (
    select *, {{ clicklex.count_to(clicklex.word_count('form')) }} as word_count
    from phrase_forms
    where normalized in (select alias_matches.normalized from alias_matches)
),

names as (
    select list_name, normalized, form, {{ clicklex.join_slice(clicklex.split('form'), 1, 'word_count') }} as name
    from openings
    where word_count <= {{ max_words }} or word_count = {{ clicklex.word_count('form') }}
),

pairs as (
    select
        alias_matches.*,
        names.form,
        names.name,
        {{ clicklex.squeeze('alias_matches.alias') }} as typed,
        {{ clicklex.squeeze('names.name') }} as meant
    from alias_matches
    inner join names on alias_matches.list_name = names.list_name and alias_matches.normalized = names.normalized
    where
        (alias_matches.may_be_short or names.name = names.form)
        and (
            abs(length(alias_matches.alias) - length(names.name)) <= 5
            or (alias_matches.may_be_short and names.name = names.form and contains(names.form, alias_matches.alias))
        )
),

distances as (
    select
        *,
        case when length(meant) <= {{ max_length }} then {{ clicklex.edit_distance('typed', 'meant') }} end as distance
    from pairs
),

differences as (
    select
        *,
        -- A transposition counts as one edit.
        case
            when distance = 2 and {{ clicklex.sorted_characters('typed') }} = {{ clicklex.sorted_characters('meant') }}
                then 1
            else distance
        end as edits,
        {{ clicklex.join(clicklex.without(clicklex.split('alias'), clicklex.split('name'))) }} as new_words,
        {{ clicklex.join(clicklex.without(clicklex.split('name'), clicklex.split('alias')), '') }} as lost_letters
    from distances
    where distance <= 3 or contains(form, alias)
),

classed as (
    select
        *,
        case
            when edits = 0 and name = form then 'spacing'
            when edits = 0 then 'opening'
            when {{ clicklex.opens('form', 'alias') }} then null
            when {{ clicklex.holds('form', 'alias') }}
                then case when may_be_short and name = form and share > 0.5 then 'part' end
            when new_words = '' or length(typed) < 4 then null
            -- Rocky III is no misspelling of Rocky II.
            when {{ clicklex.extract('alias', numeral, 0) }} != {{ clicklex.extract('name', numeral, 0) }} then null
            -- Edits are judged against the words that differ: "paint guard" is far from "rain guard".
            when edits = 1 and length(lost_letters) >= 3 then 'one edit'
            when edits <= 3 and edits * 3 <= length(lost_letters) + 1 and left(alias, 1) = left(name, 1)
                then 'more edits'
        end as rule
    from differences
),

fits as (
    select *, case when rule = 'part' then length(typed) else length(meant) - 1.5 * edits end as fit
    from classed
    where rule is not null
),

candidates as (
    -- In "ralph laren", "ralph" is no short form.
    select
        fits.list_name,
        fits.normalized,
        fits.alias,
        fits.name,
        fits.name = fits.form as is_whole,
        fits.rule,
        case when fits.rule in ('one edit', 'more edits') then fits.new_words else fits.alias end as new_words
    from fits
    left join fits as better
        on
            fits.list_name = better.list_name
            and fits.query = better.query
            and fits.first_word <= better.last_word
            and fits.last_word >= better.first_word
            and fits.fit < better.fit
            and (fits.normalized = better.normalized or fits.alias != better.alias)
    where better.query is null
    union all
    select
        list_name,
        normalized,
        alias,
        normalized as name,
        true as is_whole,
        case when contains(' ' || normalized, ' ' || alias) then 'unfinished' else 'nickname' end as rule,
        alias as new_words
    from alias_matches
    where
        alias = query and last_word <= 3 and may_be_short and share > 0.5 and clicks >= {{ min_nickname_clicks }}
        and (length(alias) >= 4 or not contains(normalized, alias))
        and case
            -- Most queries that lead to one brand name its products. "chevy" at least begins as Chevrolet does.
            when not is_title then last_word = 1 and left(alias, 1) = left(normalized, 1)
            -- "gears 3" and "red devils" are names, but words picked from the middle of a title describe it.
            else
                left(alias, 3) = left(normalized, 3)
                or {{ clicklex.size(clicklex.without(clicklex.split('alias'), clicklex.split('normalized'))) }}
                = last_word
        end
),

-- "berh" leads to Behr Marquee, but means Behr where the list has that too.
resolved as (
    select
        candidates.list_name,
        coalesce(named.normalized, candidates.normalized) as normalized,
        candidates.alias,
        candidates.name,
        candidates.is_whole or named.form is not null as is_whole,
        case
            when candidates.rule = 'opening' and named.form is not null then 'spacing' else candidates.rule
        end as rule,
        candidates.new_words
    from candidates
    left join phrase_forms as named on candidates.list_name = named.list_name and candidates.name = named.form
    left join phrase_forms as listed on candidates.list_name = listed.list_name and candidates.alias = listed.form
    where listed.form is null
),

ranked as (
    select
        *,
        row_number() over (
            partition by list_name, normalized, alias
            order by rule in ('unfinished', 'nickname') asc, is_whole desc, name desc, rule desc
        ) as rank
    from resolved
)

select
    list_name,
    normalized,
    alias,
    name,
    is_whole,
    rule,
    new_words
from ranked
where rank = 1
