"""A simulated shop for the speed benchmarks: a catalogue, and a dated log of its items."""

from pathlib import Path

import duckdb
import wordfreq

from simulated_logs import DAYS

CATEGORIES = 200
ITEMS_OF_A_BRAND = 25
FUNCTIONS = """
    -- From 0 up to a count, and the more often the lower it is.
    create macro skewed(seed, count) as
        floor(pow(count + 1, hash(seed) % 1000003 / 1000003))::int - 1;
    create macro made_up(number) as array_to_string([
        'bdfgklmnprstvz'[(hash(number, n) % 14)::int + 1]
        || 'aeiou'[(hash(n, number, 1) % 5)::int + 1]
        for n in range(1, 4 + number % 2)
    ], '');
"""
CATALOG = """
    create table catalog as
    with drawn as (
        select
            n,
            made_up(skewed((n, 1), $items // $items_of_a_brand)) as brand,
            skewed((n, 2), 2000) as kind
        from range($items) as numbers (n)
    )
    select
        n,
        brand,
        words[kind + 1] as noun,
        words[skewed((n, 3), 3000) + 2001] as adjective,
        words[kind % $categories + 1] || ' department' as category,
        concat_ws(' ', brand, adjective, noun, 'x' || n) as title
    from drawn, (select $words as words)
"""
LOG = """
    select
        date '2026-03-01' + $day::int as date,
        case hash(row, $day, 1) % 20
            when 0 then brand
            when 1 then title
            when 2 then left(brand, 2) || substr(brand, 4) || ' ' || noun
            when 3 then 'how do i use a ' || noun
            else [
                noun, brand || ' ' || noun, adjective || ' ' || noun,
                brand || ' ' || adjective || ' ' || noun
            ][(hash(row, $day, 2) % 4)::int + 1]
        end as query,
        'sku-' || n as item_id
    from range($rows) as numbers (row)
    inner join catalog on n = skewed((row, $day), $items)
"""


def simulated_shop(cache: Path, items: int, rows: int) -> Path:
    """A folder with `catalog.csv` and `clicks/`. It is made once, and then found in `cache`."""
    folder = cache / f"shop-{items}-{rows}"
    if (folder / "catalog.csv").exists():
        return folder
    (folder / "clicks").mkdir(parents=True, exist_ok=True)
    words = [word for word in wordfreq.top_n_list("en", 8000)[1000:] if word.isalpha()]
    sizes = {"items": items, "items_of_a_brand": ITEMS_OF_A_BRAND, "categories": CATEGORIES}
    with duckdb.connect() as db:
        db.execute(FUNCTIONS)
        db.execute(CATALOG, sizes | {"words": words})
        for day in range(DAYS):
            log = db.sql(LOG, params={"day": day, "rows": rows // DAYS, "items": items})
            log.write_parquet(str(folder / "clicks" / f"day-{day:02}.parquet"))
        catalog = db.sql("select 'sku-' || n as sku, title, brand, category from catalog")
        catalog.write_csv(str(folder / "catalog.csv"))
    return folder
