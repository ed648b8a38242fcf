# Where the lineage leaves SQL: the tables that each Python command reads.
exposures:
  - name: combiner
    description: "`clicklex train combiner`. Its model comes back in the source `learned`."
    type: ml
    owner: &owner {name: clicklex}
    depends_on: [ref('phrase_scores'), ref('list_slots'), ref('utterance_matches'), ref('threshold_curves')]

  - name: slot_tagger
    description: "`clicklex train tagger`."
    type: ml
    owner: *owner
    depends_on:
      - ref('phrase_weights')
      - ref('phrase_forms')
      - ref('ranked_names')
      - ref('list_groups')
      - ref('unlabelled_names')
      - ref('utterances')
      - ref('utterance_slots')
      - ref('list_slots')
      - ref('tagged_texts')
      - ref('stg_slot_rules')

  - name: translator
    description: "`clicklex train translator`."
    type: ml
    owner: *owner
    depends_on: [ref('translation_pairs'), ref('natural_language_queries'), ref('queries')]

  - name: domain_classifier
    description: "`clicklex train domains`."
    type: ml
    owner: *owner
    depends_on:
      - ref('phrase_weights')
      - ref('utterances')
      - ref('category_examples')
      - ref('salient_phrases')
      - ref('query_site_probabilities')

  - name: exports
    description: "`clicklex export`."
    type: application
    owner: *owner
    depends_on: [ref('phrase_weights'), ref('phrase_forms'), ref('phrase_aliases'), ref('query_pairs')]

  - name: query_analysis
    description: SQL of your own about what people search for.
    type: analysis
    owner: *owner
    depends_on: [ref('query_entities'), ref('query_categories'), ref('phrase_trends')]

  - name: diff
    description: "`clicklex diff`."
    type: application
    owner: *owner
    depends_on: [ref('clicklex_changes'), ref('lists')]

  - name: report
    description: "`clicklex report`."
    type: dashboard
    owner: *owner
    depends_on:
      - ref('phrase_weights')
      - ref('phrase_evidence')
      - ref('site_ratios')
      - ref('list_suggestions')
      - ref('query_pairs')
