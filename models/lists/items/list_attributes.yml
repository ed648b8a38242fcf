models:
  - name: list_attributes
    description: What a list stands for in the catalogue. One row per list that stands for something.
    data_tests:
      - unique_combination:
          arguments: {columns: [list_name]}
    columns:
      - name: list_name
        description: The entity list.
      - name: attribute
        description: The attribute whose values are its entries. It may be `title` or `category`.
      - name: category
        description: For a list of titles, the category that holds four in five of them, if any does.
      - name: shared_count
        description: How many entries are such values.

unit_tests:
  - name: a_list_stands_for_the_values_that_it_shares
    model: list_attributes
    given:
      - input: ref('phrase_forms')
        format: csv
        rows: |
          list_name,normalized,form
          brands,acme,acme
          brands,ivory,ivory
          teams,ajax,ajax
          teams,roma,roma
          words,red,red
          words,up,up
          words,on,on
          words,in,in
          words,at,at
      - input: ref('item_values')
        format: csv
        rows: |
          attribute,category,normalized
          brand,,acme
          brand,,ivory
          color,,ivory
          color,,red
          title,team,ajax
          title,team,roma
          title,film,roma
    # One word in five that is a colour is chance.
    expect:
      format: csv
      rows: |
        list_name,attribute,category,shared_count
        brands,brand,,2
        teams,title,team,2
