-- The page's facts about the whole warehouse.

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

-- The download replaces the user's file, so it must also keep overrides whose list or entry is gone.
all_overrides as (
    select list_name, normalized, phrase, null as alias, weight, 0 as precedence from overrides
    union all
    select
        list_name, normalized, min(list_phrases.phrase) as phrase, given_aliases.alias,
        cast(given_aliases.is_accepted as int) as weight, 0 as precedence
    from given_aliases
    inner join list_phrases using (list_name, normalized)
    where given_aliases.is_override
    group by all
    union all
    select stated.list_name, stated.normalized, stated.phrase, stated.alias, stated.weight, stated.precedence
    from stg_overrides as stated
    anti join phrase_forms
        on lower(stated.list_name) = lower(phrase_forms.list_name) and stated.normalized = phrase_forms.form
    where stated.alias is not null and not stated.is_replaced
),

in_force as (
    select list(all_overrides order by precedence, list_name, phrase, alias) as entries from all_overrides
    where weight is not null
),

changed_settings as (
    select list(concat(name, ' went from ', earlier_state, ' to ', state) order by name) as changes
    from clicklex_changes
    where kind = 'setting'
)

select
    settings.is_sample as "isSample",
    settings.min_clicks as "minClicks",
    settings.min_shared_clicks as "minSharedClicks",
    -- The browser keeps marks under this, so they carry over to the warehouse's next report.
    md5(concat(settings.is_sample, warehouse_file.path)) as "warehouseId",
    epoch_ms(last_build.recorded_at) as "builtAt",
    coalesce(changed_settings.changes, []) as "changedSettings",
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
cross join changed_settings
