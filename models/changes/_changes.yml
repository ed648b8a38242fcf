models:
  - name: build_facts
    description: What `clicklex diff` compares. One row per entry, shareable alias, suggestion and automatic setting.
    columns:
      - &kind {name: kind, description: "`entry`, `alias`, `suggestion` or `setting`."}
      - &list_name {name: list_name, description: The entity list. Empty for a setting.}
      - &name {name: name, description: "The phrase, the alias or the setting's name."}
      - &state {name: state, description: "`kept` or `dropped`, an alias's entry, `suggested`, or a setting's value."}
      - &weight {name: weight, description: "The weight, or an alias's confidence."}

  - name: clicklex_changes
    description: >-
      What the last build changed. One row per entry that was added, removed or crossed the threshold, new alias, new
      suggestion, and automatic setting that changed.
    columns:
      - *kind
      - *list_name
      - *name
      - {name: earlier_state, description: "Its `state` before the build, or null if it is new."}
      - *state
      - {name: earlier_weight, description: Its weight before the build.}
      - *weight

unit_tests:
  - name: crossings_and_what_is_new_are_changes_and_a_moved_weight_is_not
    model: clicklex_changes
    given:
      - input: source('raw', 'earlier_facts')
        format: csv
        rows: |
          kind,list_name,name,state,weight
          entry,films,Heat,kept,0.9
          entry,films,Hotel,kept,0.6
          entry,films,Up,kept,0.7
          alias,films,haet,Heat,0.9
          suggestion,films,alien,suggested,0.8
          setting,-,site_level,domain,
      - input: ref('build_facts')
        format: csv
        rows: |
          kind,list_name,name,state,weight
          entry,films,Heat,kept,0.7
          entry,films,Hotel,dropped,0.4
          entry,films,Dune,kept,0.8
          alias,films,haet,Heat,0.8
          alias,films,doon,Dune,0.8
          setting,-,site_level,path,
    expect:
      format: csv
      rows: |
        name,earlier_state,state
        Hotel,kept,dropped
        Up,kept,
        Dune,,kept
        doon,,Dune
        site_level,domain,path
