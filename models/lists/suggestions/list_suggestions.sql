with query_weights as (
    select * from {{ ref('query_weights') }}
),

member_frames as (
    select * from {{ ref('member_frames') }}
),

-- Entries, also without a leading "the", and what an override has settled either way.
settled as (
    select list_name, form as query from {{ ref('phrase_forms') }}
    union all
    select list_name, substr(form, 5) as query from {{ ref('phrase_forms') }}
    where form like 'the %'
    union all
    select list_name, normalized as query from {{ ref('overrides') }}
),

frame_shapes as (
    select distinct
        list_name,
        {{ clicklex.word_count('words_before') }} as count_before,
        {{ clicklex.word_count('words_after') }} as count_after
    from member_frames
),

candidates as (
    select *, {{ clicklex.split('query') }} as words from query_weights
),

framings as (
    select
        candidates.list_name,
        candidates.query,
        coalesce({{ clicklex.join_slice('candidates.words', 1, 'frame_shapes.count_before') }}, '') as words_before,
        coalesce({{ clicklex.join_slice(
            'candidates.words',
            clicklex.size('candidates.words') ~ ' - frame_shapes.count_after + 1',
            'frame_shapes.count_after'
        ) }}, '') as words_after
    from candidates
    inner join frame_shapes on candidates.list_name = frame_shapes.list_name
    where frame_shapes.count_before + frame_shapes.count_after < {{ clicklex.size('candidates.words') }}
),

excluded as (
    select * from settled
    union all
    select framings.list_name, framings.query
    from framings
    inner join member_frames
        on
            framings.list_name = member_frames.list_name
            and framings.words_before = member_frames.words_before
            and framings.words_after = member_frames.words_after
)

select
    query_weights.list_name,
    query_weights.query as phrase,
    query_weights.clicks,
    query_weights.weight
from query_weights
left join excluded on query_weights.list_name = excluded.list_name and query_weights.query = excluded.query
where excluded.query is null
