-- Explanations in blocks, so that a click unpacks only one. Rows are arrays, to spare the field names.

select
    list_name,
    concat('explanations/', position // $block_size) as part,
    to_json(list(json_array(
        basis,
        nullif(forms, normalized),
        round(bar, 2),
        list_transform(sites, lambda s: json_array(
            s.site, s.clicks, s.containing_clicks, round(s.affinity, 2), round(s.log_odds_term, 3)
        )),
        round(other_term, 3),
        round(prior_log_odds, 3),
        round(log_odds, 3),
        round(explanations.weight, 3),
        -- The paper's scores are made of the phrase's own queries, so none of those may be rare.
        case
            when status = 'scored' and shown_phrases.clicks = explanations.clicks
                then [round(diff_ratio, 3), round(log_diff_ratio, 3)]
        end
    ) order by position)) as content
from explanations
inner join shown_phrases using (list_name, phrase)
group by list_name, part
