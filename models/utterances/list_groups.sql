{{ config(materialized='view') }}

-- A tagger grows with its lists times its slots, so trained models read the titles of many categories as one
-- list. A list that fills a labelled slot stays apart, so that the slot holds no other titles.

{% set most_title_lists = 20 %}

with title_lists as (
    select list_name, count(*) over () as list_count from {{ ref('list_attributes') }}
    where
        list_name = category
        and list_name not in (
            select slots.list_name from {{ ref('list_slots') }} as slots
            where slots.is_chosen
        )
)

select list_name, 'title' as group_name from title_lists
where list_count > {{ most_title_lists }}
