{#
    What a row of the source `event_rows` means. Each macro in layouts/ answers with SQL for those of
    these that it needs:

    | skip_reason  | why the row is no click                                          |
    | is_search    | whether it is a search, to which the clicks of other rows belong |
    | page_key     | a digest that stands for the page that it happened on            |
    | referrer_key | for a click with no query, the `page_key` of its search          |
#}
{% macro by_layout(meaning) -%}
    {%- set layouts = {
        'actions': clicklex.actions_layout(),
        'five columns': clicklex.five_columns_layout(),
        'ga4': clicklex.ga4_layout(),
        'search console': clicklex.search_console_layout(),
        'ubi': clicklex.ubi_layout()
    } -%}
    case layout
        {%- for name, layout in layouts.items() if meaning in layout %}
            when '{{ name }}' then {{ layout[meaning] | trim }}
        {%- endfor %}
    end
{%- endmacro %}
