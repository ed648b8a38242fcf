# A made-up lookup table, with the kind of entries that scraping leaves behind.
version: "3.1"
nlu:
- lookup: restaurant
  examples: |
    - Airport
    - Bob Evans
    - Buffalo Wild Wings
    - Din Tai Fung
    - Forecast
    - Hard Rock Cafe
    - Home
    - Jimmy John's
    - Kitchen
    - Little Caesars
    - LongHorn Steakhouse
    - Museum
    - Noodles & Company
    - Olive Garden
    - Panera Bread
    - Papa John's
    - Pharmacy
    - Qdoba
    - Red Lobster
    - Ruby Tuesday
    - Subway
    - Sweetgreen
    - Target
    - Texas Roadhouse
    - Wagamama
    - Waffle House
    - White Castle
    - Wingstop
