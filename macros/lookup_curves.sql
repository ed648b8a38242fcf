{#
    Precision, recall and F1 of finding names by lookup, at every threshold of every score.

    The arguments name relations shaped like utterance_matches, utterance_slots, the chosen rows of
    list_slots, and phrase_scores. `match_scores` are further scores: columns of `matches`.
#}
{% macro lookup_curves(matches, labelled_slots, list_slots, phrase_scores, match_scores=[]) %}
{% set scores = {
    'unweighted': '1',
    'word_count': 'word_count',
    'char_count': 'char_count',
    'lm_surprise': '-lm_log_prob',
    'diff_ratio': 'diff_ratio',
    'log_diff_ratio': 'log_diff_ratio',
    'specificity': 'specificity',
    'weight': 'weight',
} %}
{% set score_names = scores | list + match_scores %}

with name_counts as (
    select chosen.list_name, count(*) as name_count
    from {{ labelled_slots }} as labelled
    inner join {{ list_slots }} as chosen on labelled.slot = chosen.slot
    group by chosen.list_name
),

-- Spellings that normalise alike have the same scores. Rounded, so that equal scores are equal.
matched_phrases as (
    select
        list_name,
        normalized,
        {% for name, expression in scores.items() %}
            round(cast(max({{ expression }}) as double), 9) as {{ name }}_score{{ ',' if not loop.last }}
        {% endfor %}
    from {{ phrase_scores }}
    where normalized in (select normalized from {{ matches }})
    group by list_name, normalized
),

scored_matches as (
    select
        matched_phrases.*,
        {% for name in match_scores %}
            found.{{ name }} as {{ name }}_score,
        {% endfor %}
        found.utterance_id,
        found.first_word,
        found.word_count,
        case when chosen.slot is null then 0 else 1 end as correct
    from {{ matches }} as found
    inner join name_counts on found.list_name = name_counts.list_name
    inner join matched_phrases
        on found.list_name = matched_phrases.list_name and found.normalized = matched_phrases.normalized
    left join {{ list_slots }} as chosen on found.list_name = chosen.list_name and found.slot = chosen.slot
),

-- A match gives way to one that overlaps it and starts earlier, or starts with it and is longer.
contested_matches as (
    select
        own.list_name,
        {% for name in score_names %}
            max(own.{{ name }}_score) as {{ name }}_score,
            max(rival.{{ name }}_score) as {{ name }}_rival,
        {% endfor %}
        own.correct
    from scored_matches as own
    left join scored_matches as rival
        on
            own.list_name = rival.list_name
            and own.utterance_id = rival.utterance_id
            and own.first_word < rival.first_word + rival.word_count
            and (
                own.first_word > rival.first_word
                or (own.first_word = rival.first_word and own.word_count < rival.word_count)
            )
    group by own.list_name, own.utterance_id, own.first_word, own.word_count, own.correct
),

scores_in_rows as (
    {% for name in score_names %}
        select list_name, '{{ name }}' as score_name, {{ name }}_score as score, {{ name }}_rival as rival, correct
        from contested_matches
        where {{ name }}_score is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- As the threshold falls, a match is found at its own score, and lost again at its best rival's.
changes as (
    select list_name, score_name, score as threshold, 1 as found, correct
    from scores_in_rows
    union all
    select list_name, score_name, least(score, rival) as threshold, -1 as found, -correct as correct
    from scores_in_rows
    where rival is not null
),

running_counts as (
    select
        list_name,
        score_name,
        threshold,
        sum(sum(found)) over (partition by list_name, score_name order by threshold desc) as found_count,
        sum(sum(correct)) over (partition by list_name, score_name order by threshold desc) as correct_count
    from changes
    group by list_name, score_name, threshold
),

listed_names as (
    select list_name, sum(correct) as listed_count from scored_matches
    group by list_name
)

select
    running_counts.list_name,
    running_counts.score_name,
    running_counts.threshold,
    cast(running_counts.found_count as bigint) as found_count,
    cast(running_counts.correct_count as bigint) as correct_count,
    name_counts.name_count,
    running_counts.correct_count / running_counts.found_count as precision,
    running_counts.correct_count / name_counts.name_count as recall,
    2 * running_counts.correct_count / (running_counts.found_count + name_counts.name_count) as f1,
    listed_names.listed_count / name_counts.name_count as coverage
from running_counts
inner join name_counts on running_counts.list_name = name_counts.list_name
inner join listed_names on running_counts.list_name = listed_names.list_name
{% endmacro %}


{# The same query as a DuckDB table function, which `clicklex evaluate lists` calls on its own rows. #}
{% macro create_lookup_curves_function() %}
    {{ adapter.dispatch('create_lookup_curves_function', 'clicklex')() }}
{% endmacro %}

{% macro default__create_lookup_curves_function() %}{% endmacro %}

{% macro duckdb__create_lookup_curves_function() %}
    create or replace macro {{ clicklex.warehouse_relation('lookup_curves') }}(matches, labels, slots, phrases) as table
    {{ clicklex.lookup_curves(
        'query_table(matches)', 'query_table(labels)', 'query_table(slots)', 'query_table(phrases)',
        match_scores=['combiner_unseen', 'combiner', 'in_use']
    ) }}
{% endmacro %}
