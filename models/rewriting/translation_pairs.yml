models:
  - name: translation_pairs
    description: What the translator learns from and is tuned on. One row per utterance, query and origin.
    data_tests:
      - unique_combination:
          arguments: {columns: [utterance, query, origin]}
    columns:
      - name: utterance
        description: What somebody would say, normalised.
      - name: query
        description: The keyword query that means the same, normalised.
      - name: origin
        description: "`mined` for a shareable row of query_pairs, `given` for `pairs`, `tuning` for `tuning_pairs`."

unit_tests:
  - name: given_pairs_replace_mined_ones_and_private_pairs_stay_out
    model: translation_pairs
    given:
      - input: ref('stg_pairs')
        rows:
          - {utterance: who is in heat, query: heat cast, is_for_tuning: false}
          - {utterance: who is in heat, query: heat cast, is_for_tuning: false}
          - {utterance: is it raining, query: rain, is_for_tuning: true}
          - {utterance: "", query: rain, is_for_tuning: false}
      - input: ref('query_pairs')
        format: csv
        rows: |
          nl_query,keyword_query,is_shareable
          who is in heat,heat,true
          who is in fargo,fargo cast,true
          who is jo bloggs,jo bloggs,false
    expect:
      format: csv
      rows: |
        utterance,query,origin
        who is in heat,heat cast,given
        is it raining,rain,tuning
        who is in fargo,fargo cast,mined
