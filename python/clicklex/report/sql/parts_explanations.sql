-- Explanations in blocks, so that a click unpacks only one. Rows are arrays, to spare the field names.

with explained as (
    select
        explanations.*,
        reasons.reason,
        shown_names.position,
        -- The paper's scores come from the phrase's own queries, so all of those must be shareable.
        explanations.status = 'scored' and shown_names.clicks = explanations.clicks as shows_ratios
    from explanations
    inner join reasons using (list_name, phrase)
    inner join shown_names using (list_name, phrase)
)

select
    list_name,
    concat('explanations/', position // $block_size) as part,
    to_json(list(json_array(
        reason,
        round(bar, 2),
        list_transform(sites, lambda s: json_array(
            s['site'], s['clicks'], s['containing_clicks'], round(s['affinity'], 2), round(s['log_odds_term'], 3)
        )),
        round(other_term + other_url_term, 3),
        list_transform(url_clues, lambda c: json_array(
            c['kind'], c['clue'], round(c['affinity'], 2), round(c['log_odds_term'], 3)
        )),
        if(agreement is null, null, [round(agreement, 2), round(item_log_odds, 3)]),
        round(start_log_odds, 3),
        round(prior_log_odds, 3),
        round(log_odds, 3),
        round(weight, 3),
        if(shows_ratios, [round(diff_ratio, 3), round(log_diff_ratio, 3)], null)
    ) order by position)) as content
from explained
group by list_name, part
