{% set automatic_settings = ['site_level', 'min_clicks'] %}

with settings as (
    select * from {{ ref('settings') }}
)

select
    'entry' as kind,
    list_name,
    phrase as name,
    case when is_kept then 'kept' else 'dropped' end as state,
    weight
from {{ ref('phrase_weights') }}

union all

select 'alias' as kind, list_name, alias as name, phrase as state, confidence as weight
from {{ ref('phrase_aliases') }}
where is_shareable and kind != 'form'

union all

select 'suggestion' as kind, list_name, phrase as name, 'suggested' as state, weight
from {{ ref('list_suggestions') }}

{% for name in automatic_settings %}
    union all

    select 'setting' as kind, '' as list_name, '{{ name }}' as name, cast({{ name }} as string) as state, null as weight
    from settings
{% endfor %}
