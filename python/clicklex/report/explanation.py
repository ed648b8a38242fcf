"""Why a phrase has its weight. `clicklex explain` and the report share this."""

from clicklex.report.statements import define
from clicklex.warehouse.database import Database

MOST_URL_CLUES = 4
SOURCES = {
    "override": "That comes from an override.",
    "combiner": "That comes from the combiner, which learned from your labelled utterances.",
    "suggestion": "It is not on the list.",
}
WITHOUT_SOURCE = "By its words and clicks alone it would weigh {weight}."
KEY = (
    "Each row's effect is for (+) or against (−), in log-odds, and their total gives the weight."
    " Affinity is how much the rest of the list favours a site. Above {bar}, it counts for a name."
)
ALIAS_KINDS = {
    "given": "an alias that you gave for",
    "form": "a way to say",
    "misspelling": "a misspelling of",
    "short": "short for",
    "nickname": "a nickname of",
}


def define_explanations(warehouse: Database, phrases: str, most_sites: int) -> None:
    """Make the temporary tables `explanations` and `reasons`, for each row of the table `phrases`.

    They name only the sites and URL parts in `shareable_clues`, which this also makes.
    """
    define(warehouse, "shareable_uses", phrases=phrases)
    define(warehouse, "shareable_clues")
    limits = {"most_sites": most_sites, "most_url_clues": MOST_URL_CLUES}
    define(warehouse, "explanations", phrases=phrases, **limits)
    define(warehouse, "reasons")
