-- A list stands for the attribute whose values are its entries. A list of titles also stands for a
-- category, if nearly all of them are in one.

{% set min_overlap = 0.25 %}
{% set min_category_share = 0.8 %}

with phrase_forms as (
    select * from {{ ref('phrase_forms') }}
),

distinct_values as (
    select distinct attribute, category, normalized from {{ ref('item_values') }}
),

shared_values as (
    select phrase_forms.list_name, phrase_forms.normalized, distinct_values.attribute, distinct_values.category
    from phrase_forms
    inner join distinct_values on phrase_forms.form = distinct_values.normalized
),

by_attribute as (
    select list_name, attribute, count(distinct normalized) as shared_count from shared_values
    group by list_name, attribute
),

by_category as (
    select list_name, attribute, category, count(distinct normalized) as shared_count from shared_values
    where category is not null
    group by list_name, attribute, category
),

list_sizes as (
    select list_name, count(*) as entry_count from phrase_forms
    where form = normalized
    group by list_name
),

attribute_sizes as (
    select attribute, count(*) as value_count from distinct_values
    group by attribute
),

category_sizes as (
    select category, count(*) as value_count from distinct_values
    group by category
),

candidates as (
    select
        by_attribute.list_name,
        by_attribute.attribute,
        by_category.category,
        coalesce(by_category.shared_count, by_attribute.shared_count) as shared_count,
        list_sizes.entry_count,
        coalesce(category_sizes.value_count, attribute_sizes.value_count) as value_count
    from by_attribute
    inner join list_sizes on by_attribute.list_name = list_sizes.list_name
    inner join attribute_sizes on by_attribute.attribute = attribute_sizes.attribute
    left join by_category
        on
            by_attribute.list_name = by_category.list_name
            and by_attribute.attribute = by_category.attribute
            and by_category.shared_count >= {{ min_category_share }} * by_attribute.shared_count
    left join category_sizes on by_category.category = category_sizes.category
),

ranked as (
    select
        *,
        row_number() over (
            partition by list_name order by shared_count desc, value_count asc, attribute asc, category asc
        ) as rank
    from candidates
    -- A few values in common with a long list are chance.
    where shared_count >= {{ min_overlap }} * least(entry_count, greatest(value_count, 20))
)

select
    list_name,
    attribute,
    category,
    shared_count
from ranked
where rank = 1
