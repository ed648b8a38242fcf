models:
  - name: salient_phrases
    description: >-
      Phrases that open requests in many domains alike, such as "show me". One row per phrase. If the labelled
      utterances give none, being too few or of one domain, these are the `salient` rows of stock_phrases.
    columns:
      - name: phrase
        description: The normalised phrase, of two to five words.
        data_tests: [unique]
      - name: kl_divergence
        description: KL(P(domain | phrase) || P(domain)) in nats. Null for a stock phrase.
      - name: utterances
        description: How many distinct labelled utterances hold it. Null for a stock phrase.

unit_tests:
  - name: a_salient_phrase_is_common_opens_requests_and_tells_no_domain
    model: salient_phrases
    given:
      - input: ref('utterances')
        format: csv
        rows: |
          normalized,domain
          show me a in the,films
          show me b in the,films
          show me c in the,films
          show me d in the,food
          show me e in the,food
          show me f in the,food
          who directed a,films
          who directed b,films
          who directed c,films
          who directed d,films
          who directed e,films
          i want a,films
          i want b,food
          i want c,food
          i want d,food
          a,food
          b,food
          c,food
          show me g,
      - input: ref('stock_phrases')
        rows: [{phrase: tell me, kind: salient}]
    # The priors are 9/18 each, and so is "show me". "in the" opens nothing, "who directed" has one
    # domain, and "i want" is in only four utterances.
    expect:
      rows: [{phrase: show me, kl_divergence: 0, utterances: 6}]

  - name: one_domain_gives_the_stock_phrases
    model: salient_phrases
    given:
      - input: ref('utterances')
        format: csv
        rows: |
          normalized,domain
          who directed a,films
          who directed b,films
          who directed c,films
          who directed d,films
          who directed e,films
      - input: ref('stock_phrases')
        rows: [{phrase: tell me, kind: salient}, {phrase: the, kind: function}]
    expect:
      rows: [{phrase: tell me, kl_divergence: null}]
