with lists as (
    select * from {{ ref('list_coverage') }}
),

catalog as (
    select sum(clicks) as clicks from {{ ref('catalog_items') }}
    where is_catalogued
),

whole_log as (
    select sum(clicks) as clicks from {{ ref('queries') }}
),

categories as (
    select count(case when is_category then 1 end) as page_count from {{ ref('page_sites') }}
),

settings as (
    select * from {{ ref('settings') }}
)

select
    concat('The list ', list_name, ' matches no query', case
        when contained_only_count > 0 then ' exactly, so it has no diff_ratio.'
        else ', so its weights come from its words alone.'
    end) as notice
from lists
where scored_count + few_clicks_count = 0

union all

select
    concat(
        'No phrase of the list ', lists.list_name, ' has ', settings.min_clicks,
        ' clicks, so it has no diff_ratio. Set min_clicks lower to get one.'
    ) as notice
from lists
cross join settings
where lists.scored_count = 0 and lists.few_clicks_count > 0

union all

select
    concat(
        'The clicked sites carry no signal for the list ', list_name, ', so its weights come from its words alone',
        ' and no query is suggested. If the log is of one site, give a catalog',
        ' with the title or category of each URL or item.'
    ) as notice
from lists
where
    scored_count + few_clicks_count + contained_only_count > 0
    and not has_signal
    and list_name not in (select phrase_agreements.list_name from {{ ref('phrase_agreements') }} as phrase_agreements)

union all

select
    concat(
        'The queries of the list ', list_name, ' nearly all lead to the category ', other_kind, ', but few of its',
        ' entries are titles there. Its clicks are then about another kind of thing, so no query is suggested for it.'
    ) as notice
from lists
where other_kind is not null

union all

select 'No clicked URL has a category, so sites are paths.' as notice
from settings
cross join categories
where categories.page_count = 0 and settings.site_level = 'category'

union all

-- A catalogue of one site matches little of a log of the whole web, and that is no fault.
select
    concat(
        'The catalog matches only ', cast(floor(100 * catalog.clicks / whole_log.clicks) as int),
        '% of the clicks. Its keys must be the URLs or ids that the log has.'
    ) as notice
from catalog
cross join whole_log
cross join settings
where catalog.clicks * 2 < whole_log.clicks and (catalog.clicks = 0 or settings.site_level != 'domain')
