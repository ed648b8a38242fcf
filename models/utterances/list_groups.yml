models:
  - name: list_groups
    description: The lists that trained models match together. One row per such list.
    columns:
      - {name: list_name, description: A category's list of titles.}
      - {name: group_name, description: "The name under which they are matched, and of the slot that they fill."}

unit_tests:
  - name: over_twenty_title_lists_are_a_group_without_the_labelled_one
    model: list_groups
    given:
      - input: ref('list_attributes')
        format: sql
        rows: select 'c' || n as list_name, 'c' || n as category from range(22) as numbers (n)
      - input: ref('list_slots')
        rows: [{list_name: c21, is_chosen: true}, {list_name: c0, is_chosen: false}]
    expect:
      format: sql
      rows: select 'c' || n as list_name, 'title' as group_name from range(21) as numbers (n)
