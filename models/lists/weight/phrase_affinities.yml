models:
  - name: phrase_affinities
    description: >-
      Step 4 of `weight`: how much a phrase's clicks look like the rest of its list's. One row per list and
      normalised phrase with votes.
    columns:
      - name: list_name
        description: The entity list.
      - name: normalized
        description: The normalised phrase, which spellings that read alike share.
      - name: votes
        description: Its votes over all sites.
      - name: exact_votes
        description: The part of them that comes from queries equal to it.
      - name: lift
        description: The lift of its sites, averaged over its votes.
      - name: affinity
        description: The affinity of its sites, averaged over its votes.

unit_tests:
  - name: sites_are_averaged_by_their_votes
    model: phrase_affinities
    given:
      - input: ref('site_affinities')
        format: csv
        rows: |
          normalized,votes,exact_votes,lift,affinity
          heat,0.375,0.25,4,5
          heat,0.125,0,2,1
    # The sites weigh 3/4 and 1/4: the lift is 3 + 0.5, and the affinity 3.75 + 0.25.
    expect:
      rows: [{votes: 0.5, exact_votes: 0.25, lift: 3.5, affinity: 4}]
