-- Step 7. The log-odds that a use of the phrase means the entry: what its words say, and what its clicks say.

with phrase_specificities as (
    select * from {{ ref('phrase_specificities') }}
),

phrase_influences as (
    select * from {{ ref('phrase_influences') }}
),

phrase_agreements as (
    select * from {{ ref('phrase_agreements') }}
),

list_signals as (
    select * from {{ ref('list_signals') }}
    where has_signal
),

coverages as (
    select distinct phrase_influences.list_name, phrase_influences.coverage
    from phrase_influences
    inner join list_signals on phrase_influences.list_name = list_signals.list_name
),

margins as (
    select
        list_name,
        normalized,
        sum(votes) as clue_votes,
        sum(votes * {{ clicklex.margin('affinity', 'bar') }}) / sum(votes) as margin,
        sum(votes * {{ clicklex.margin('lift', 'lift_bar') }}) / sum(votes) as lift_margin
    from {{ ref('phrase_affinities') }}
    group by list_name, normalized
),

clues as (
    select
        margins.*,
        phrase_influences.votes,
        {{ clicklex.trust('phrase_influences.votes') }} as trust,
        case
            when margins.margin > 0 then margins.margin
            -- Clicks point elsewhere only if the list also goes there less than it favours its own sites.
            else list_signals.certainty * least(greatest(margins.margin, margins.lift_margin), 0)
        end as evidence
    from margins
    inner join list_signals on margins.list_name = list_signals.list_name
    inner join phrase_influences
        on margins.list_name = phrase_influences.list_name and margins.normalized = phrase_influences.normalized
),

-- In a list of titles from several categories, junk has items of its own too. They can save an everyday
-- word, but only its sites show whether an entry is of the list's kind.
mixed_lists as (
    select list_attributes.list_name
    from {{ ref('list_attributes') }} as list_attributes
    inner join list_signals on list_attributes.list_name = list_signals.list_name
    where list_attributes.attribute = 'title' and list_attributes.category is null
),

sources as (
    select
        phrase_specificities.*,
        coalesce(clues.trust, 0) as trust,
        -- Words count for less where the log holds most of the list, even for an entry that it lacks.
        (1 - 0.9 * greatest(coalesce(clues.trust, 0), 0.5) * coalesce(coverages.coverage, 0))
        * {{ clicklex.log_odds('phrase_specificities.specificity') }} as prior_log_odds,
        coalesce({{ clicklex.click_log_odds('clues.votes', 'clues.evidence') }}, 0) as full_clue_log_odds,
        clues.margin * clues.clue_votes as total_margin,
        items.agreement,
        coalesce(items.log_odds, 0) as full_item_log_odds,
        mixed_lists.list_name is not null as is_mixed
    from phrase_specificities
    left join clues
        on phrase_specificities.list_name = clues.list_name and phrase_specificities.normalized = clues.normalized
    left join phrase_agreements as items
        on phrase_specificities.list_name = items.list_name and phrase_specificities.normalized = items.normalized
    left join coverages on phrase_specificities.list_name = coverages.list_name
    left join mixed_lists on phrase_specificities.list_name = mixed_lists.list_name
),

parts as (
    select
        list_name,
        normalized,
        specificity,
        trust,
        agreement,
        total_margin,
        prior_log_odds,
        -- Otherwise clicks on an entry's own items outweigh the evidence of sites, where the two disagree.
        full_clue_log_odds * case
            when full_clue_log_odds * full_item_log_odds < 0 and not is_mixed then exp(-abs(full_item_log_odds))
            else 1
        end as clue_log_odds,
        case
            when is_mixed
                then greatest(least(full_item_log_odds, 0.5 - prior_log_odds - greatest(full_clue_log_odds, 0)), 0)
            else full_item_log_odds
        end as item_log_odds
    from sources
)

select
    list_name,
    normalized,
    specificity,
    trust,
    agreement,
    prior_log_odds,
    clue_log_odds,
    item_log_odds,
    prior_log_odds + clue_log_odds + item_log_odds as log_odds,
    coalesce(clue_log_odds / nullif(total_margin, 0), 0) as log_odds_per_margin
from parts
