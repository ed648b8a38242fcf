-- Every phrase that was not rejected has its scores and its weight, under its own spelling.

{% for model in ['phrase_scores', 'phrase_weights'] %}
    select
        '{{ model }}' as missing_from,
        list_rows.list_name,
        list_rows.phrase
    from {{ ref('stg_list_rows') }} as list_rows
    left join {{ ref(model) }} as entries
        on list_rows.list_name = entries.list_name and list_rows.phrase = entries.phrase
    where list_rows.rejection is null and list_rows.phrase != '' and entries.phrase is null
    {{ 'union all' if not loop.last }}
{% endfor %}
