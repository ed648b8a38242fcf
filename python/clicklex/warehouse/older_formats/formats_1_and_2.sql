-- What format 3 added. $stored is the schema of the warehouse's own tables. A view gives a stored table
-- its new columns, and an empty table stands for one that is new.

create temporary view clicklex_builds as
select builds.*, settings.fingerprint
from $stored.clicklex_builds as builds
cross join $stored.settings as settings;

create temporary view list_cuts as
select list_name, coalesce(recommended.threshold, 0.5) as cut, recommended.threshold is not null as is_recommended
from $stored.lists
left join (from list_thresholds semi join list_evaluations using (list_name)) as recommended using (list_name);

create temporary view phrase_weights as
select
    phrase_weights.*,
    cast(null as text) as id,
    coalesce(cast(phrase_scores.weight * (clicks + containing_clicks) as bigint), 0) as popularity,
    phrase_weights.weight >= list_cuts.cut as is_kept,
    coalesce(combiner_scores.score, phrase_scores.weight) as weight_without_override
from $stored.phrase_weights as phrase_weights
left join $stored.phrase_scores as phrase_scores using (list_name, phrase, normalized)
left join combiner_scores using (list_name, normalized)
inner join list_cuts using (list_name);

create temporary view phrase_aliases as
select
    list_name,
    phrase,
    form as alias,
    'form' as kind,
    cast(1 as double) as confidence,
    cast(0 as bigint) as clicks,
    true as is_shareable,
    cast(0 as bigint) as query_count,
    cast(null as double) as agreement
from $stored.phrase_forms
inner join $stored.list_phrases using (list_name, normalized)
where form != normalized;

create temporary view ranked_names as
with names as (
    select list_name, phrase, normalized as name, 'name' as kind from phrase_weights
    union all
    select list_name, phrase, alias as name, kind from phrase_aliases
)

select *, row_number() over (order by kind desc, popularity desc, phrase asc, name asc) as rank
from names
inner join phrase_weights using (list_name, phrase)
where weight > 0;

create temporary table unlabelled_names (list_name text, phrase text, text text, file text, line bigint, rank bigint);
create temporary table mined_aliases (
    list_name text, alias text, kind text, rule text,
    spelling_log_odds double, title_log_odds double, click_log_odds double
);
create temporary table catalog_items (url text, title text, category text, clicks bigint, is_catalogued boolean);
create temporary table item_values (attribute text, normalized text);
create temporary table list_attributes (list_name text, attribute text, category text);
create temporary table list_groups (list_name text, group_name text);
create temporary table query_entities (query text, list_name text, phrase text, mention text, confidence double);
create temporary table tagged_texts (origin text, text text, list_name text, mention text, first_word bigint);
create temporary table query_categories (query text, category text, probability double);
create temporary table category_examples (
    origin text, text text, category text, clicks bigint, category_rank bigint, rank_in_category double
);
create temporary table phrase_trends (
    list_name text, phrase text, recent_clicks bigint, earlier_clicks bigint, growth double, trend text
);
create temporary table stg_slot_rules (file_id bigint, line bigint, kind text, name text, text text);
create temporary view utterance_slots as
select *, cast(null as text) as role, cast(null as text) as value from $stored.utterance_slots;

create temporary table combiner_checks (list_name text, advice text);

create temporary view stg_overrides as
select *, cast(null as text) as alias, false as is_replaced, row_number() over (order by file_id, line) as precedence
from $stored.stg_overrides;

create temporary table given_aliases (
    list_name text, normalized text, alias text, is_accepted boolean, is_override boolean
);

-- Sites were the only clues, and a suggestion's were not kept.
create temporary view phrase_log_odds as
select *, cast(null as double) as agreement, cast(0 as double) as item_log_odds from $stored.phrase_log_odds;

create temporary view clue_terms as
select distinct list_name, normalized, 'site' as kind, site as clue, vote_share, evidence.affinity, bar, log_odds_term
from $stored.phrase_evidence as evidence
inner join $stored.list_phrases using (list_name, phrase)
inner join $stored.phrase_log_odds using (list_name, normalized);

create temporary table query_url_clues (
    query text, kind text, clue text, anonymous_searches bigint, person_count bigint, is_public boolean
);

create temporary view list_suggestions as
select *, 'query' as found_in, cast(null as text) as title, weight as priority from $stored.list_suggestions;

create temporary view suggestion_queries as
select list_name, phrase, phrase as query, clicks as query_clicks from $stored.list_suggestions;

create temporary view suggestion_priors as
select list_name, phrase, cast(null as double) as start_log_odds, cast(0 as double) as word_log_odds
from $stored.list_suggestions;

create temporary view suggestion_clues as
select
    list_name,
    phrase,
    'site' as kind,
    cast(null as text) as clue,
    cast(1 as double) as vote_share,
    cast(null as double) as affinity,
    bar,
    ln(weight / (1 - weight)) as log_odds_term
from $stored.list_suggestions
inner join $stored.list_bars using (list_name);

create temporary view lists as
select
    *,
    cast(null as text) as other_kind,
    (
        select count(*) from phrase_weights
        where phrase_weights.is_kept and phrase_weights.list_name = stored_lists.list_name
    ) as kept_count
from $stored.lists as stored_lists;
create temporary view sites as
select
    sites.*,
    sites.clicks >= settings.min_shared_clicks
    and not regexp_matches(sites.site, '^[^/\s]+@|:\S*@|\?\S|&\S*=|%3[fF]') as is_shareable
from $stored.sites as sites
cross join $stored.settings as settings;

create temporary table clicklex_changes (
    kind text, list_name text, name text, earlier_state text, state text, earlier_weight double, weight double
);
