-- An item is an entry's own if the list's attribute names the entry, or if its key is the entry's id.
-- Where a list stands for no attribute, the titles that hold an entry serve. If most entries begin
-- their titles, as brands do, only those titles count.

{% set min_opening_share = 0.7 %}

with phrase_forms as (
    select * from {{ ref('phrase_forms') }}
),

list_attributes as (
    select * from {{ ref('list_attributes') }}
),

item_values as (
    select * from {{ ref('item_values') }}
),

catalog_items as (
    select * from {{ ref('catalog_items') }}
),

list_values as (
    select list_attributes.list_name, item_values.url, item_values.normalized as value
    from list_attributes
    inner join item_values on list_attributes.attribute = item_values.attribute
    where list_attributes.category is null
    union all
    select list_attributes.list_name, item_values.url, item_values.normalized as value
    from list_attributes
    inner join item_values on list_attributes.category = item_values.category
),

-- An item that lacks the attribute is told apart from one that has another value.
valueless as (
    select list_attributes.list_name, catalog_items.url
    from list_attributes
    cross join catalog_items
    where list_attributes.attribute != 'title' and catalog_items.clicks > 0
    except
    select list_name, url from list_values
),

item_texts as (
    select url, normalized as text from catalog_items
    union all
    select url, query as text from {{ ref('top_query_clicks') }}
),

identified as (
    select
        list_phrases.list_name,
        item_texts.url,
        list_phrases.normalized,
        bool_or(contains(item_texts.text, split_part(list_phrases.normalized, ' ', 1))) as is_borne_out
    from {{ ref('list_phrases') }} as list_phrases
    inner join item_texts on list_phrases.id = item_texts.url
    group by all
),

-- Row numbers may equal keys by chance, so ids count only if the items' titles or queries confirm most of them.
keyed_lists as (
    select list_name from identified
    group by list_name
    having count(case when is_borne_out then 1 end) * 2 >= count(*)
),

other_forms as (
    select * from phrase_forms
    where
        list_name not in (select list_attributes.list_name from list_attributes)
        and list_name not in (select keyed_lists.list_name from keyed_lists)
),

clicked_items as (
    select * from catalog_items
    where clicks > 0 and normalized != ''
),

occurrences as (
    {{ clicklex.find_phrases('other_forms', 'form', 'clicked_items', 'normalized', carry=['url']) }}
),

in_titles as (
    select other_forms.list_name, occurrences.url, other_forms.normalized, min(occurrences.first_word) as first_word
    from occurrences
    inner join other_forms on occurrences.phrase = other_forms.form
    group by all
),

opening_lists as (
    select list_name from in_titles
    group by list_name
    having
        count(distinct case when first_word = 1 then normalized end)
        >= {{ min_opening_share }} * count(distinct normalized)
),

links as (
    select list_values.list_name, list_values.url, list_values.value, phrase_forms.normalized, true as is_telling
    from list_values
    left join phrase_forms on list_values.list_name = phrase_forms.list_name and list_values.value = phrase_forms.form
    union all
    select list_name, url, '' as value, null as normalized, true as is_telling from valueless
    union all
    select list_name, url, normalized as value, normalized, true as is_telling from identified
    where list_name in (select keyed_lists.list_name from keyed_lists)
    union all
    select
        in_titles.list_name,
        in_titles.url,
        in_titles.normalized as value,
        in_titles.normalized,
        opening_lists.list_name is not null as is_telling
    from in_titles
    left join opening_lists on in_titles.list_name = opening_lists.list_name
    where opening_lists.list_name is null or in_titles.first_word = 1
)

select distinct list_name, url, value, normalized, is_telling from links
