-- The main reason for each weight in `explanations`, as a sentence. It counts only the clicks of
-- shareable queries, so that the report can give the same one.

with shareable_totals as (
    select
        list_name,
        normalized,
        cast(sum(query_clicks) filter (is_exact) as bigint) as own_total,
        cast(sum(query_clicks) filter (not is_exact) as bigint) as longer_total
    from shareable_uses
    group by list_name, normalized
),

-- Each kind of evidence, signed so that positive supports the verdict (kept or dropped).
pulls as (
    select
        explanations.*,
        shareable_totals.own_total,
        shareable_totals.longer_total,
        if(explanations.weight >= 0.5, 1, -1) as side,
        list_filter(explanations.sites, lambda s: s['log_odds_term'] * side > 0)[1] as top_site,  -- noqa: RF02
        side * explanations.prior_log_odds as word_pull,
        side * coalesce(explanations.item_log_odds, 0) as item_pull,
        side * (explanations.log_odds - coalesce(explanations.start_log_odds, 0)) - word_pull - item_pull as click_pull
    from explanations
    left join shareable_totals using (list_name, normalized)
),

wordings as (
    select
        pulls.*,
        if(regexp_matches(pulls.top_site['site'], '[./]'), '', 'the category ') || pulls.top_site['site'] as place,
        format('where people who look for {} {} go', pulls.list_name, if(pulls.side > 0, 'often', 'seldom')) as verdict,
        case
            when pulls.prior_log_odds >= 0 then 'Its words are unusual enough to be a name'
            else 'Its words are everyday ones'
        end as words
    from pulls
)

select
    list_name,
    phrase,
    case
        when basis = 'added' then 'An override added it to the list, so it has no score of its own.'
        when basis = 'no_text' then 'It has no letter or digit, so it matches nothing.'
        when basis = 'catalogued' then 'The catalogue has it among names of the same kind.'
        when item_pull > 0.1 and item_pull >= click_pull
            then format('{:.0f}% of its clicks on catalogued items went to its own items.', 100 * agreement)
        when basis = 'no_queries' then words || ', and no query holds it.'
        when basis = 'no_signal' then words || ', and the clicked sites tell nothing about this list.'
        when click_pull < -0.1 then words || ', which outweighs where its clicks went.'
        when click_pull <= 0.1 then words || ', and its clicks say little either way.'
        when top_site['clicks'] > 0
            then format('{:,} of its {:,} clicks went to {}, {}.', top_site['clicks'], own_total, place, verdict)
        when top_site['containing_clicks'] > 0
            then format(
                '{:,} of the {:,} clicks after longer queries that hold it went to {}, {}.',
                top_site['containing_clicks'], longer_total, place, verdict
            )
        else format('Its clicks went to pages {}.', verdict)
    end as reason
from wordings
