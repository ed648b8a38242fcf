models:
  - name: diff_ratio_terms
    description: The terms of the paper's equations 4 and 6. One row per list, scored phrase and site.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name, normalized, site]}
    columns:
      - name: list_name
        description: The entity list.
      - name: normalized
        description: The normalised phrase, which spellings that read alike share.
      - name: site
        description: The clicked site.
      - name: ratio
        description: The site's ratio for the list. Past `top_sites`, that of `(other)`.
      - name: diff_ratio_term
        description: p(site given the phrase) times the ratio.
      - name: log_diff_ratio_term
        description: p(site given the phrase) times the ratio's natural logarithm.

unit_tests:
  - name: a_term_takes_its_own_lists_ratio_and_a_small_site_that_of_other
    model: diff_ratio_terms
    given:
      - input: ref('scored_phrase_sites')
        format: csv
        rows: |
          list_name,site,top_site,probability
          films,film.example,film.example,0.75
          films,blog.example,(other),0.25
      - input: ref('site_ratios')
        format: csv
        rows: |
          list_name,site,ratio,log_ratio
          films,film.example,8,2
          films,(other),0.5,-1
          cities,film.example,1,0
    # 0.75 * 8 and 0.75 * 2; 0.25 * 0.5 and 0.25 * -1. The given logarithms are rounded.
    expect:
      format: csv
      rows: |
        site,ratio,diff_ratio_term,log_diff_ratio_term
        film.example,8,6,1.5
        blog.example,0.5,0.125,-0.25
