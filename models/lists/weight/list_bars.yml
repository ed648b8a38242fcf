models:
  - name: list_bars
    description: "Step 5 of `weight`: what each list's phrases are measured against. One row per list that has votes."
    data_tests:
      - finite:
          arguments: {columns: [bar, mean_lift]}
    columns:
      - name: list_name
        description: The entity list.
        data_tests: [unique]
      - name: bar
        description: "The affinity that gives even odds: 1.2 times the square root of the list's mean affinity."
      - name: mean_lift
        description: How many times more the list favours its phrases' sites than chance would, on average.
      - name: has_signal
        description: Whether the clicked sites tell phrases apart. If not, weights come from words alone.
      - name: purity
        description: The estimated share of its phrases that are members, drawn toward 1 where evidence is thin.
        data_tests: [probability]

unit_tests:
  - name: the_bar_lies_between_chance_and_the_mean_and_purity_counts_who_clears_it
    model: list_bars
    given:
      - input: ref('phrase_affinities')
        format: csv
        rows: |
          list_name,normalized,votes,exact_votes,lift,affinity
          films,heat,4,4,1,2.4
          films,fargo,4,0,3,5.6
      - input: ref('phrase_specificities')
        format: csv
        rows: |
          list_name,normalized,specificity
          films,heat,0.5
          films,fargo,0.5
    # The mean affinity is 4, so the bar is 1.2 * 2. "heat" is on the bar, so half a member, and has a say of
    # 4 * 0.5. "fargo" has no exact votes and no say. With 30 assumed members, purity is (1 + 30)/(2 + 30).
    expect:
      rows: [{bar: 2.4, mean_lift: 2, purity: 0.96875}]

  - name: a_list_has_signal_if_its_sites_stand_out_or_its_phrases_differ
    model: list_bars
    given:
      - input: ref('phrase_affinities')
        format: csv
        rows: |
          list_name,normalized,votes,lift,affinity
          flat,heat,1,1,4
          flat,fargo,1,1,4
          lifted,heat,1,2,4
          varied,heat,1,1,4
          varied,fargo,1,1,1
      - input: ref('phrase_specificities')
        format: csv
        rows: |
          list_name,normalized
          flat,heat
          flat,fargo
          lifted,heat
          varied,heat
          varied,fargo
    expect:
      format: csv
      rows: |
        list_name,has_signal
        flat,false
        lifted,true
        varied,true
