{{ config(materialized='ephemeral') }}

-- The catalogue's other values of what a list stands for. A list may also stand for no column, and its
-- entries begin the titles, as brands do. Then the names are the words that other titles begin with.

{% set max_names = 1000 %}
{% set min_titles = 5 %}
{% set max_words = 3 %}

with list_attributes as (
    select * from {{ ref('list_attributes') }}
),

item_values as (
    select * from {{ ref('item_values') }}
),

list_items as (
    select * from {{ ref('list_items') }}
),

-- A title that only the log gives may be as private as a rare query.
items as (
    select catalog_items.*
    from {{ ref('catalog_items') }} as catalog_items
    cross join {{ ref('settings') }} as settings
    where catalog_items.is_catalogued or catalog_items.clicks >= settings.min_shared_clicks
),

list_values as (
    select list_attributes.list_name, item_values.url, item_values.normalized, item_values.value
    from list_attributes
    inner join item_values on list_attributes.attribute = item_values.attribute
    where list_attributes.category is null
    union all
    select list_attributes.list_name, item_values.url, item_values.normalized, item_values.value
    from list_attributes
    inner join item_values on list_attributes.category = item_values.category
),

-- In such a list an entry begins several titles. One that begins a single title may be that item's name.
opening_lists as (
    select list_items.list_name
    from list_items
    inner join items on list_items.url = items.url
    left join list_attributes on list_items.list_name = list_attributes.list_name
    where list_items.is_telling and list_attributes.list_name is null
    group by list_items.list_name
    having
        count(distinct list_items.normalized) >= 3
        and count(distinct items.normalized) >= {{ min_titles }} * count(distinct list_items.normalized)
),

-- With no such list this is empty, and the cross join with it skips all work on titles.
any_list as (
    select distinct 1 as one from opening_lists
),

titles as (
    select items.*, {{ clicklex.split('items.normalized') }} as words
    from items
    cross join any_list
    where items.normalized != ''
),

positions as (
    select *, {{ clicklex.count_to(clicklex.size('words')) }} as position from titles
),

-- A name seldom occurs later in a title. A common word such as "white" does.
first_words as (
    select {{ clicklex.element('words', 'position') }} as word, count(case when position = 1 then 1 end) as title_count
    from positions
    group by all
    having count(case when position = 1 then 1 end) >= greatest({{ min_titles }}, 0.6 * count(*))
),

-- The name is extended while nearly all its titles have the same next word: "hampton bay".
openings as (
    select
        first_words.word,
        {{ clicklex.join_slice('positions.words', 1, 'positions.position') }} as opening,
        sum(positions.clicks) as clicks
    from positions
    inner join first_words on first_words.word = {{ clicklex.element('positions.words', 1) }}
    where positions.position <= {{ max_words }}
    group by all
    having count(*) >= 0.9 * max(first_words.title_count)
),

names as (
    select list_values.list_name, list_values.normalized as phrase, list_values.value as title, items.clicks
    from list_values
    inner join items on list_values.url = items.url
    where list_values.normalized != ''
    union all
    select
        opening_lists.list_name,
        max(openings.opening) as phrase,
        max(openings.opening) as title,
        max(openings.clicks) as clicks
    from opening_lists
    cross join openings
    left join {{ ref('phrase_forms') }} as phrase_forms
        on opening_lists.list_name = phrase_forms.list_name and openings.word = split_part(phrase_forms.form, ' ', 1)
    where phrase_forms.form is null
    group by opening_lists.list_name, openings.word
),

ranked as (
    select
        names.list_name,
        names.phrase,
        min(names.title) as title,
        cast(sum(names.clicks) as bigint) as clicks,
        row_number() over (partition by names.list_name order by sum(names.clicks) desc, names.phrase asc) as rank
    from names
    left join {{ ref('taken_names') }} as taken_names
        on names.list_name = taken_names.list_name and names.phrase = taken_names.name
    where taken_names.name is null
    group by names.list_name, names.phrase
)

select list_name, phrase, title, clicks from ranked
where rank <= {{ max_names }}
