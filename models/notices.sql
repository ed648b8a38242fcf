-- What a user should know about a build that succeeded. dbt and the command line both print these.

with overrides as (
    select * from {{ ref('overrides') }}
)

select notice from {{ ref('log_notices') }}

union all

select notice from {{ ref('list_notices') }}

union all

select advice as notice from {{ ref('combiner_checks') }}
where advice is not null

union all

select outliers.notice
from {{ ref('outlier_notices') }} as outliers
left join overrides on outliers.list_name = overrides.list_name and outliers.normalized = overrides.normalized
left join {{ source('learned', 'combiner_scores') }} as trained
    on outliers.list_name = trained.list_name and outliers.normalized = trained.normalized
where overrides.normalized is null and trained.normalized is null

union all

select
    concat(
        'The overrides give an alias to ', stg_overrides.phrase,
        ', which is not on the list ', stg_overrides.list_name, '.'
    ) as notice
from {{ ref('stg_overrides') }} as stg_overrides
left join {{ ref('phrase_forms') }} as phrase_forms
    on
        {{ clicklex.lower('stg_overrides.list_name') }} = {{ clicklex.lower('phrase_forms.list_name') }}
        and stg_overrides.normalized = phrase_forms.form
where stg_overrides.alias is not null and phrase_forms.form is null

union all

select
    concat(
        'The overrides disagree on ', coalesce('the alias ' || alias || ' of ', ''), max(phrase), ' in ',
        max(list_name), '. The weight ', cast(max_by(weight, precedence) as string),
        ' stands, as its file is named last.'
    ) as notice
from {{ ref('stg_overrides') }}
where not is_replaced and weight is not null
group by {{ clicklex.lower('list_name') }}, normalized, alias
having count(distinct weight) > 1 and count(distinct file_id) > 1

union all

select distinct concat('The overrides name a list that does not exist: ', list_name, '.') as notice
from overrides
where not has_list
