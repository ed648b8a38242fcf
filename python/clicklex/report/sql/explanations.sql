-- One row per phrase of $phrases: the terms that add up to its log-odds. The sites of $site_clicks that
-- matter most have a term each, and all the others share one.

with phrases as (
    select list_name, phrase, normalized from query_table($phrases)
),

counted as (
    select * from query_table($site_clicks)
),

ranked_sites as (
    select
        phrases.list_name,
        phrases.phrase,
        counted.site,
        counted.clicks,
        counted.containing_clicks,
        phrase_evidence.affinity,
        phrase_evidence.log_odds_term,
        row_number() over (
            partition by phrases.list_name, phrases.phrase
            order by abs(phrase_evidence.log_odds_term) desc, phrase_evidence.vote_share desc, counted.site asc
        ) as rank
    from phrases
    inner join counted using (list_name, normalized)
    inner join phrase_evidence using (list_name, phrase, site)
),

evidence as (
    select
        list_name,
        phrase,
        list(struct_pack(site, clicks, containing_clicks, affinity, log_odds_term) order by rank)
        filter (rank <= $most_sites) as sites,
        sum(log_odds_term) filter (rank <= $most_sites) as named_term,
        count(*) filter (rank > $most_sites) as other_site_count,
        sum(clicks) filter (rank > $most_sites) as other_clicks,
        sum(containing_clicks) filter (rank > $most_sites) as other_containing_clicks
    from ranked_sites
    group by list_name, phrase
),

forms as (
    select list_name, normalized, string_agg(form, ', ' order by form != normalized, form) as forms
    from phrase_forms
    where (list_name, normalized) in (select phrases.list_name, phrases.normalized from phrases)
    group by list_name, normalized
)

select
    phrases.list_name,
    phrases.phrase,
    case
        when phrase_scores.phrase is null then 'added'
        when phrases.normalized = '' then 'no_text'
        when phrase_log_odds.votes = 0 then 'no_queries'
        when phrase_log_odds.bar is null then 'no_signal'
        else 'clicks'
    end as basis,
    forms.forms,
    phrase_log_odds.bar,
    coalesce(evidence.sites, []) as sites,
    evidence.other_site_count,
    evidence.other_clicks,
    evidence.other_containing_clicks,
    phrase_scores.click_log_odds - coalesce(evidence.named_term, 0) as other_term,
    phrase_scores.prior_log_odds,
    phrase_scores.prior_log_odds + phrase_scores.click_log_odds as log_odds,
    phrase_scores.weight,
    phrase_scores.clicks,
    phrase_scores.containing_clicks,
    phrase_scores.status,
    phrase_scores.diff_ratio,
    phrase_scores.log_diff_ratio
from phrases
left join phrase_scores using (list_name, phrase)
left join phrase_log_odds
    on phrases.list_name = phrase_log_odds.list_name and phrases.normalized = phrase_log_odds.normalized
left join forms on phrases.list_name = forms.list_name and phrases.normalized = forms.normalized
left join evidence on phrases.list_name = evidence.list_name and phrases.phrase = evidence.phrase
