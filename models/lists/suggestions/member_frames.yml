models:
  - name: member_frames
    description: >-
      The words that people put around the names of a list's members, as in "cast of _". One row per list and
      frame that three members or more occur in.
    columns:
      - name: list_name
        description: The entity list.
      - name: words_before
        description: The words before the name, or empty.
      - name: words_after
        description: The words after the name, or empty.
      - name: member_count
        description: How many likely members occur in the frame.

unit_tests:
  - name: a_frame_needs_three_likely_members
    model: member_frames
    given:
      - input: ref('phrase_queries')
        format: csv
        rows: |
          list_name,normalized,query,is_exact
          films,heat,cast of heat,false
          films,fargo,cast of fargo,false
          films,up 2009,cast of up,false
          films,heat,watch heat online,false
          films,fargo,watch fargo online,false
          films,up 2009,watch up online,false
          films,heat,heat deals,false
          films,fargo,fargo deals,false
          films,hotel,hotel deals,false
      - input: ref('phrase_forms')
        format: csv
        rows: |
          list_name,normalized,form
          films,heat,heat
          films,fargo,fargo
          films,up 2009,up 2009
          films,up 2009,up
          films,hotel,hotel
      - input: ref('phrase_scores')
        format: csv
        rows: |
          list_name,phrase,normalized,weight
          films,Heat,heat,0.75
          films,HEAT,heat,0.75
          films,Fargo,fargo,0.75
          films,Up (2009),up 2009,0.5
          films,Hotel,hotel,0.25
    # "_ deals" has only two: "hotel" is no member, and "heat" counts once for both its spellings.
    expect:
      rows:
        - {words_before: cast of, words_after: "", member_count: 3}
        - {words_before: watch, words_after: online, member_count: 3}
