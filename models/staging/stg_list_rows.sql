-- depends_on: {{ ref('stg_files') }}

{% set max_phrase_length = 2000 %}

with source_rows as (
    select * from {{ source('inputs', 'list_rows') }}
),

list_names as (
    {{ clicklex.usual_spellings('source_rows', 'list_name') }}
),

list_rows as (
    select
        source_rows.file_id,
        source_rows.line,
        list_names.usual_spelling as list_name,
        source_rows.phrase,
        source_rows.problem
    from source_rows
    left join list_names on source_rows.list_name = list_names.spelling
),

checked as (
    select
        *,
        case
            when problem is not null then problem
            when length(phrase) > {{ max_phrase_length }}
                then 'the phrase is longer than {{ max_phrase_length }} characters'
            when phrase != '' and coalesce(list_name, '') = '' then 'the list name is missing'
        end as rejection,
        row_number() over (partition by list_name, phrase order by file_id, line) as occurrence
    from list_rows
)

select
    file_id,
    line,
    list_name,
    case when rejection is null then phrase end as phrase,
    rejection,
    case
        when rejection is not null then null
        when coalesce(phrase, '') = '' then 'no phrase'
        when occurrence > 1 then 'repeats an earlier entry'
    end as skip_reason
from checked
