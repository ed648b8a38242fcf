"""Examples that nobody labelled: logged queries and catalogue titles, under their categories."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from clicklex.domains.validation import Title, domains_of, with_titles
from clicklex.evaluation.examples import Example
from clicklex.text.tokens import tokenize
from clicklex.warehouse.database import Database, connected

# Training's memory grows with texts times categories.
MOST_CATEGORIES = 300
MOST_TEXTS = 50_000
MOST_TEXTS_TIMES_CATEGORIES = 3_000_000
# A title that nobody clicked counts for this much of a query. Chosen on half of zerozero's queries.
LEAST_TITLE_WEIGHT = 0.15
# A labelled utterance counts for up to this many queries.
MOST_REPEATS = 5
# With fewer queries and utterances than this to calibrate on, titles are held out too.
ENOUGH_WITHOUT_TITLES = 20

EXAMPLES = """
    select text, category, clicks from category_examples
    where origin = $origin and category_rank <= $most_categories
    order by rank_in_category, clicks desc, text, category
    limit $most
"""


class CategoryExamples(NamedTuple):
    """Shareable queries under the category of most of their clicks, and items' titles."""

    queries: Sequence[Example] = ()
    titles: Sequence[Title] = ()
    left_out_count: int = 0  # Of categories.

    @property
    def categories(self) -> tuple[str, ...]:
        return domains_of(with_titles(self.queries, self.titles))

    @property
    def size(self) -> int:
        return (len(self.queries) + len(self.titles)) * len(self.categories)

    def shares_a_name_with(self, labelled: Sequence[Example]) -> bool:
        """Whether the labels are categories too. Otherwise they are a different task."""
        return not {domain.lower() for domain in domains_of(labelled)}.isdisjoint(self.categories)

    def joined_with(self, labelled: Sequence[Example]) -> tuple[list[Example], list[Title]]:
        """All that there is to learn from. A labelled text loses its category, and counts more."""
        spellings = {domain.lower(): domain for domain in domains_of(labelled)}
        taken = {example.tokens.normalized for example in labelled}

        def respelled(example: Example) -> Example:
            return example._replace(domain=spellings.get(str(example.domain), example.domain))

        queries = [respelled(each) for each in self.queries if each.tokens.normalized not in taken]
        titles = [
            Title(respelled(example), weight)
            for example, weight in self.titles
            if example.tokens.normalized not in taken
        ]
        total = len(queries) + sum(title.weight for title in titles)
        repeats = min(MOST_REPEATS, ceil((total + 1) / max(len(labelled), 1)))
        examples = [*labelled] * repeats + queries
        if len(labelled) + len(queries) < ENOUGH_WITHOUT_TITLES:
            return with_titles(examples, titles), []
        return examples, titles


@connected
def load_category_examples(warehouse: Database) -> CategoryExamples:
    """The most clicked categories' examples. A warehouse with no categories gives none."""
    [found] = warehouse.records("select count(distinct category) as count from catalog_items")
    if not (count := min(found["count"], MOST_CATEGORIES)):
        return CategoryExamples()
    most = min(MOST_TEXTS, MOST_TEXTS_TIMES_CATEGORIES // count)
    limits = {"most_categories": count, "most": most}
    queries, titles = (
        warehouse.connection.execute(EXAMPLES, {"origin": origin, **limits}).fetchall()
        for origin in ("query", "title")
    )
    usual_clicks = queries[len(queries) // 2][2] if queries else 1
    return CategoryExamples(
        [Example(tokenize(query), category) for query, category, _ in queries],
        [
            Title(Example(tokenize(title), category), _title_weight(clicks, usual_clicks))
            for title, category, clicks in titles
        ],
        found["count"] - count,
    )


def _title_weight(clicks: int, usual_clicks: int) -> float:
    """A clicked title counts for more, so that of two items with one name the popular one wins."""
    popularity: float = (clicks / (clicks + usual_clicks)) ** 0.5
    return LEAST_TITLE_WEIGHT + (1 - LEAST_TITLE_WEIGHT) * popularity
