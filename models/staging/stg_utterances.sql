-- depends_on: {{ ref('stg_files') }}

with utterance_rows as (
    select * from {{ source('inputs', 'utterance_rows') }}
),

domains as (
    {{ clicklex.usual_spellings('utterance_rows', 'domain') }}
)

select
    utterance_rows.utterance_id,
    utterance_rows.file_id,
    utterance_rows.line,
    utterance_rows.text,
    domains.usual_spelling as domain,
    utterance_rows.style
from utterance_rows
left join domains on utterance_rows.domain = domains.spelling
