-- What holds for every list.

with warehouse_file as (
    select path from duckdb_databases()
    where database_name = current_database()
),

last_build as (
    select max(recorded_at) as recorded_at from clicklex_builds
),

whole_log as (
    select count(*) as query_count, coalesce(sum(clicks), 0) as click_count from queries
),

background as (
    select min_by(struct_pack(site, share := probability), (-probability, site), 8) as sites
    from background_distribution
    where site in (select shareable_sites.site from shareable_sites)
),

-- All of them, also those of a list that is gone: the download replaces the user's file.
in_force as (
    select list(struct_pack(list := list_name, key := normalized, phrase, weight) order by list_name, phrase) as entries
    from overrides
)

select
    settings.is_sample as "isSample",
    settings.min_clicks as "minClicks",
    settings.min_shared_clicks as "minSharedClicks",
    -- The browser keeps marks under this, so they carry over to the warehouse's next report.
    md5(concat(settings.is_sample, warehouse_file.path)) as "warehouseId",
    strftime(last_build.recorded_at, '%Y-%m-%d') as "builtOn",
    whole_log.query_count as "queryCount",
    whole_log.click_count as "clickCount",
    background.sites as "backgroundSites",
    coalesce(in_force.entries, []) as overrides
from settings
cross join warehouse_file
cross join last_build
cross join whole_log
cross join background
cross join in_force
