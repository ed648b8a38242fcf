-- A frame is the words around a name, as in "cast of _". Queries in one are about a member, and
-- are no names themselves.

{% set min_members = 3 %}

with phrase_queries as (
    select * from {{ ref('phrase_queries') }}
    where not is_exact
),

phrase_forms as (
    select * from {{ ref('phrase_forms') }}
),

members as (
    select distinct list_name, normalized from {{ ref('phrase_scores') }}
    where weight >= 0.5
),

uses as (
    select
        phrase_queries.*,
        phrase_forms.form,
        instr(concat(' ', phrase_queries.query, ' '), concat(' ', phrase_forms.form, ' ')) as start
    from phrase_queries
    inner join members
        on phrase_queries.list_name = members.list_name and phrase_queries.normalized = members.normalized
    inner join phrase_forms
        on members.list_name = phrase_forms.list_name and members.normalized = phrase_forms.normalized
)

select
    list_name,
    trim(substr(query, 1, start - 1)) as words_before,
    trim(substr(query, start + length(form))) as words_after,
    count(distinct normalized) as member_count
from uses
where start > 0
group by all
having count(distinct normalized) >= {{ min_members }}
