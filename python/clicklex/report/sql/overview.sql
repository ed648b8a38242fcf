-- What holds for every list.

select
    -- The browser keeps marks under this, so they carry over to the warehouse's next report.
    md5(concat(is_sample, (select path from duckdb_databases() where database_name = current_database())))
        as "warehouseId",
    is_sample as "isSample",
    min_clicks as "minClicks",
    min_shared_clicks as "minSharedClicks",
    (select strftime(max(recorded_at), '%Y-%m-%d') from clicklex_builds) as "builtOn",
    (select count(*) from queries) as "queryCount",
    (select coalesce(sum(clicks), 0) from queries) as "clickCount",
    (
        select min_by(struct_pack(site, share := probability), (-probability, site), 8)
        from background_distribution
        semi join shareable_sites using (site)
    ) as "backgroundSites",
    -- All of them, also those of a list that is gone: the download replaces the user's file.
    (
        select coalesce(list(
            struct_pack(list := list_name, key := normalized, phrase, weight) order by list_name, phrase
        ), [])
        from overrides
    ) as overrides
from settings
