-- A frame is the words around a name, as in "cast of _". A query in one is no name itself, but
-- holds one. A frame needs three members, or two in a list of a few seeds.

{% set most_seeds = 10 %}

with phrase_queries as (
    select * from {{ ref('phrase_queries') }}
    where not is_exact
),

phrase_forms as (
    select * from {{ ref('phrase_forms') }}
),

members as (
    select list_name, normalized, count(*) over (partition by list_name) as list_size
    from {{ ref('phrase_log_odds') }}
    where log_odds >= 0
),

uses as (
    select
        phrase_queries.*,
        members.list_size,
        phrase_forms.form,
        instr(concat(' ', phrase_queries.query, ' '), concat(' ', phrase_forms.form, ' ')) as start
    from phrase_queries
    inner join members
        on phrase_queries.list_name = members.list_name and phrase_queries.normalized = members.normalized
    inner join phrase_forms
        on members.list_name = phrase_forms.list_name and members.normalized = phrase_forms.normalized
),

frames as (
    select distinct
        list_name,
        normalized,
        list_size,
        trim(substr(query, 1, start - 1)) as words_before,
        trim(substr(query, start + length(form))) as words_after
    from uses
    where start > 0
)

select
    list_name,
    words_before,
    words_after,
    count(*) as member_count
from frames
group by list_name, words_before, words_after
having count(*) >= case when max(list_size) <= {{ most_seeds }} then 2 else 3 end
